//! Contest problems at their full size, each solved on the engine and by a plain loop.

mod problems;

macro_rules! tests {
    ($($problem:ident),*) => {$(
        #[test]
        fn $problem() {
            problems::$problem(&mut |name, ours, plain| assert_eq!(ours().unwrap(), plain(), "{name}"));
        }
    )*};
}

problems::each_problem!(tests);
