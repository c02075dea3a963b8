//! The lines of the checklist.

macro_rules! define_rules {
    ($($rule:ident: $id:literal, $title:literal, $json_value:literal;)*) => {
        /// One line of the checklist. Rules compare in the order that they are tested.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Rule { $($rule),* }

        impl Rule {
            /// Every rule, in order.
            pub const ALL: &[Self] = &[$(Self::$rule),*];

            /// Its stable identifier, for `assets/rules.in` and for `rule_id` in JSON.
            pub fn id(self) -> &'static str {
                match self { $(Self::$rule => $id),* }
            }

            /// Its display text, of at most 23 columns.
            pub fn title(self) -> &'static str {
                match self { $(Self::$rule => $title),* }
            }

            /// Its value for `rule` in JSON. Scripts match on it, so it does not follow the title.
            pub fn json_value(self) -> &'static str {
                match self { $(Self::$rule => $json_value),* }
            }
        }
    };
}

define_rules! {
    PrintsNumber: "prints-number", "Prints a number", "Prints a number";
    FindsMeeting: "finds-meeting", "Finds a meeting", "Finds a meeting";
    ReadsMap: "reads-map", "Reads the map", "Reads the map";
    StartsNorth: "starts-north", "Starts facing north", "Starts facing north";
    TurnsWhenBlocked: "turns-when-blocked", "Turns when blocked", "Turns when blocked";
    CountsMinutes: "counts-minutes", "Counts minutes", "Counts minutes";
    TurnsRight: "turns-right", "Turns right", "Turns right";
    StepsEachWay: "steps-each-way", "Steps each way", "Steps each way";
    BothTurn: "both-turn", "Both turn at once", "Both turn at once";
    TurnsAtEdges: "turns-at-edges", "Turns at each edge", "Turns at each edge";
    StartCellsFree: "start-cells-free", "Start cells are free", "Start cells are free";
    StartsAnywhere: "starts-anywhere", "Starts anywhere", "Starts anywhere";
    Following: "following", "Following is no meeting", "Following is no meeting";
    Passing: "passing", "Passing is no meeting", "Passing is no meeting";
    ZeroForNever: "zero-for-never", "Prints 0 for never", "Prints 0 for never";
    NoEarlyStop: "no-early-stop", "Walks long enough", "Longer chases";
    LongerChases: "longer-chases", "Longer chases", "Longer chases";
    OtherMaps: "other-maps", "All the other maps", "All the other maps";
    OnlyAnswer: "only-answer", "Prints only the answer", "Prints only the answer";
    ExitStatus: "exit-status", "Exits with status 0", "Exits with status 0";
    NoOverrun: "no-overrun", "Stays inside its arrays", "Stays inside its arrays";
}

impl Rule {
    /// Whether only a wrong or missing answer can break it.
    pub fn concerns_answer(self) -> bool {
        self <= Self::OtherMaps
    }
}
