//! Loads the maps that `--map` and `--gallery` name.

use std::path::{Path, PathBuf};

use color_eyre::eyre::{Result, bail};

use crate::chase::{Chase, Map, Size};
use crate::commands::{load, load_gallery_map};
use crate::store::gallery::GalleryMap;
use crate::store::{MapList, ReadError, answer_file, directory};
use crate::text::{escape_control_characters, escape_path, format_excerpt, print_stderr};

/// Loads the maps in `paths`, which are files or directories of `.in` files, and then `gallery_maps`.
pub fn load_user_maps(paths: &[PathBuf], gallery_maps: &[&'static GalleryMap]) -> Result<Vec<Map>> {
    let mut named_lists = Vec::new();
    for path in paths {
        for file in if path.is_dir() { list_test_files(path)? } else { vec![path.clone()] } {
            let (name, map_list) = load(&file)?;
            report_wrong_answer_file(&file, &map_list);
            named_lists.push((name, map_list));
        }
    }
    named_lists.extend(gallery_maps.iter().map(|gallery_map| load_gallery_map(gallery_map)));
    let mut maps = Vec::new();
    for (name, map_list) in named_lists {
        for map in map_list.iter().map(|entry| entry.map) {
            if map.size() != Size::JUDGE {
                let name = escape_control_characters(&name);
                bail!("{name}: solutions take only {} maps, not {}", Size::JUDGE, map.size());
            }
            maps.push(map);
        }
    }
    Ok(maps)
}

fn list_test_files(test_directory: &Path) -> Result<Vec<PathBuf>> {
    let files = directory::list_files(test_directory)
        .map_err(|error| ReadError::from(error).with_file_name(test_directory.display()))?;
    let test_files: Vec<_> = files.filter(|file| answer_file::get_path(file).is_some()).collect();
    if test_files.is_empty() {
        bail!("{}: there is no .in file in this directory", escape_path(test_directory));
    }
    Ok(test_files)
}

/// Prints a warning if the `NAME.out` beside `file` does not have the answers to `map_list`.
fn report_wrong_answer_file(file: &Path, map_list: &MapList) {
    let Some(path) =
        answer_file::get_path(file).filter(|path| !answer_file::is_solution_output(path))
    else {
        return;
    };
    let Some(stated) = answer_file::read_answer(&path) else { return };
    let answers = map_list.iter().map(|entry| Chase::new(entry.map).answer());
    let answers: Vec<_> = answers.map(|answer| answer.to_string()).collect();
    if !stated.split_whitespace().eq(&answers) {
        let name = escape_path(path);
        let [stated, correct] = [stated, answers.join(" ")].map(|text| format_excerpt(&text, 40));
        print_stderr(format_args!("{name} says \"{stated}\", but the right answer is {correct}"));
    }
}
