//! The 10×10 maps that programs are run on, other than the tests of single rules.

mod adversarial;
mod cases;
mod series;
mod transform;

pub use adversarial::generate_adversarial_map;
pub use cases::Cases;
pub use series::{GALLERY_MAPS, LATE_MEETING_MAPS, generate_random_maps, get_sample};
pub use transform::{find_faced_cells, list_suffixes, mutate_map, swap_starts};
