//! The sliding puzzle's model and its text forms.

use stagewise::sliding::{Direction, Error, Goal, Mover, Moves, Position, Slides};
use stagewise::{Budget, Rule, Seed, Size, Stage};
use std::collections::HashMap;

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

fn solved(size: &str) -> Position {
    Goal::BlankLast.position(size.parse().unwrap()).unwrap()
}

#[test]
fn the_layers_match_the_published_counts() {
    let table: [(&str, &[usize]); 5] = [
        ("2x2", &[1, 2, 2, 2, 2, 2, 1]),
        ("3x2", &[1, 2, 3, 5, 6, 7, 10, 12, 12, 16, 23, 25, 28, 39, 44, 40, 29, 21, 18, 12, 6, 1]),
        (
            "4x2",
            &[
                1, 2, 3, 6, 10, 14, 19, 28, 42, 61, 85, 119, 161, 215, 293, 396, 506, 632, 788,
                985, 1194, 1414, 1664, 1884, 1999, 1958, 1770, 1463, 1076, 667, 361, 190, 88, 39,
                19, 7, 1,
            ],
        ),
        (
            "2x4",
            &[
                1, 2, 3, 6, 10, 14, 19, 28, 42, 61, 85, 119, 161, 215, 293, 396, 506, 632, 788,
                985, 1194, 1414, 1664, 1884, 1999, 1958, 1770, 1463, 1076, 667, 361, 190, 88, 39,
                19, 7, 1,
            ],
        ),
        (
            "3x3",
            &[
                1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638,
                9529, 10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221,
                2,
            ],
        ),
    ];
    for (size, counts) in table {
        assert_eq!(Slides.frontier([solved(size)]).sizes(&Budget::new()).unwrap(), counts);
    }
    for (size, counts) in [
        ("4x4", [1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808, 15544, 30821]),
        ("4x3", [1, 2, 4, 9, 20, 37, 63, 122, 232, 431, 781, 1392, 2494, 4442, 7854]),
        ("8x2", [1, 2, 3, 6, 11, 20, 37, 68, 125, 227, 394, 672, 1151, 1983, 3373]),
    ] {
        assert!(
            Slides.layers([solved(size)]).iterate().map(|layer| layer.len()).take(15).eq(counts)
        );
    }
}

fn arrangements(cells: u32) -> Vec<Vec<u32>> {
    let insert = |tile: u32| {
        move |tiles: Vec<u32>| {
            (0..=tiles.len()).map(move |at| [&tiles[..at], &[tile], &tiles[at..]].concat())
        }
    };
    (0..cells).fold(vec![vec![]], |all, tile| all.into_iter().flat_map(insert(tile)).collect())
}

#[test]
fn solvability_equals_reachability_and_shuffles_are_uniform() {
    let mut rng = Seed::new("shuffles").rng();
    for size in ["1x1", "4x1", "1x5", "2x2", "3x2", "2x3"].map(|size| size.parse::<Size>().unwrap())
    {
        for goal in [Goal::BlankLast, Goal::BlankFirst, Goal::Snail]
            .map(|goal| goal.position(size).unwrap())
        {
            let reachable = Slides.graph([goal.clone()], &Budget::new()).unwrap();
            for start in arrangements(size.area() as u32)
                .into_iter()
                .map(|tiles| Position::new(size, tiles).unwrap())
            {
                assert_eq!(start.can_reach(&goal), reachable.index_of(&start).is_some(), "{start}");
            }
            let mut seen = vec![0; reachable.len()];
            (0..40 * seen.len())
                .for_each(|_| seen[reachable.index_of(&goal.shuffled(&mut rng)).unwrap()] += 1);
            assert!(seen.len() == 1 || crate::support::looks_uniform(&seen));
        }
    }
    assert!(
        !position("1 2 3/0 5 4").can_reach(&solved("3x2"))
            && !position("4x1/2 3 1 0").can_reach(&solved("4x1"))
    );
    assert!(!solved("3x2").can_reach(&solved("2x3")));
    assert!(solved("1000x1000").shuffled(&mut rng).can_reach(&solved("1000x1000")));
}

#[test]
fn goals_have_their_shapes() {
    let size = "4x3".parse().unwrap();
    assert_eq!(Goal::Snail.position(size), Ok(position("1 2 3 4/10 11 0 5/9 8 7 6")));
    assert_eq!(
        "First".parse::<Goal>().unwrap().position(size),
        Ok(position("0 1 2 3/4 5 6 7/8 9 10 11"))
    );
    assert!(matches!(
        "1 0/2 3".parse::<Goal>().unwrap().position(size),
        Err(Error::WrongSize { .. })
    ));
    assert_eq!(solved("4x3").blank().to_string(), "d1");
}

#[test]
fn positions_and_moves_round_trip() {
    fn property(width: u8, height: u8, seed: u8) {
        let size = Size::new(u32::from(width % 12) + 1, u32::from(height % 5) + 1).unwrap();
        let mut rng = Seed::from_bytes([seed; 32]).rng();
        let start = Goal::Snail.position(size).unwrap().shuffled(&mut rng);
        assert_eq!(start.to_string().parse().as_ref(), Ok(&start), "{start}");
        let moves: Moves = start.random_walk(&mut rng).take(30).collect();
        assert_eq!(moves.len(), if size.area() == 1 { 0 } else { 30 });
        assert_eq!(start.after(&moves).unwrap().after(&moves.reversed()).as_ref(), Ok(&start));
        assert_eq!(start.moves_of(&start.tiles_of(&moves).unwrap()).as_ref(), Ok(&moves));
        assert!(
            [Mover::Tile, Mover::Blank].iter().all(|&by| Moves::parse(
                &moves.display(by).to_string(),
                by
            )
            .as_ref()
                == Ok(&moves))
        );
    }
    crate::support::check(100, property as fn(_, _, _));
}

#[test]
fn a_random_walk_chooses_evenly_and_never_turns_back() {
    let (mut rng, mut firsts) = (Seed::new("walk").rng(), HashMap::new());
    for _ in 0..2_000 {
        let moves: Vec<_> = position("123/405/678").random_walk(&mut rng).take(9).collect();
        assert!(moves.windows(2).all(|pair| pair[1] != pair[0].opposite()));
        *firsts.entry(moves[0]).or_insert(0) += 1;
    }
    assert!(crate::support::looks_uniform(&Direction::ALL.map(|way| firsts[&way])));
}

#[test]
fn a_position_reads_however_it_is_typed() {
    for text in [
        "1 2 3 0 4 6 7 5 8",
        "123x46758",
        "123/_46/758",
        "1,2,3;*,4,6;7,5,8",
        "\u{feff}Puzzle 12\r\n# hard\r\n3\r\n1 2 3 # top\r\n9 4 6\r\n\r\n7\u{a0}5 8 \r\n",
        "3x3\n1\t2\t3\n-\t4\t6\n7\t5\t8",
        "1;2;3\n;4;6\n7;5;8\n;;\n",
        "\"1\",\"2\",\"3\"\n\"\",\"4\",\"6\"\n\"7\",\"5\",\"8\"",
        "[[1, 2, 3],\n [0, 4, 6],\n [7, 5, 8]]",
        "+---+\n| 1 | 2 | 3 |\n|   | 4 | 6 |\n| 7 | 5 | 8 |",
    ] {
        assert_eq!(
            text.parse(),
            Position::new(Size::new(3, 3).unwrap(), [1, 2, 3, 0, 4, 6, 7, 5, 8]),
            "{text}"
        );
    }
    assert_eq!("up, Left 2 rd".parse::<Moves>().unwrap().to_string(), "UL2RD");
}

#[test]
fn each_refusal_names_its_cause() {
    let message = |text: &str| text.parse::<Position>().unwrap_err().to_string();
    assert_eq!(message("1 1/3 0"), "tile 1 comes twice, and tile 2 is missing");
    assert_eq!(message("1 7/3 0"), "there is no tile 7 on a 2x2 board, whose tiles go up to 3");
    assert_eq!(
        message("1 2/3 0 4"),
        "line 1, column 5: this row has 3 cells, and the first row has 2"
    );
    assert!(
        message("1 2 3 4 5 0").contains("give the size")
            && message("1 2/3 o").starts_with("line 1, column 7")
    );
    assert!(
        message("").contains("expected a position")
            && message("3x2\n1 2\n3 4\n5 0").contains("3x2 was expected")
    );
    assert!(message("7,oops,8\n1,2,3\n4,5,0").starts_with("line 1, column 3: expected a tile"));
    let illegal = Error::IllegalMove { number: 2, direction: Direction::Right };
    assert_eq!(solved("2x2").after(&"R2".parse::<Moves>().unwrap()), Err(illegal));
    assert_eq!(solved("2x2").moves_of(&[1]), Err(Error::TileCannotMove { number: 1, tile: 1 }));
    assert!(["R2X", "R99999999999", "é"].iter().all(|text| text.parse::<Moves>().is_err()));
}

#[test]
fn the_picture_shows_each_tile() {
    let picture = position("1 0/3 2").to_svg();
    assert!(
        picture.matches("<text").count() == 3
            && picture.contains(r#"<text x="158" y="174">2</text>"#)
    );
}

#[test]
fn a_direction_is_a_state_of_a_dense_tally() {
    crate::support::numbered::assert_numbered(&Direction::ALL);
    let onward = stagewise::rule(|last: Direction| {
        Direction::ALL.into_iter().filter(move |&next| next != last.opposite())
    });
    let walks = onward.tally::<stagewise::BigUint>([Direction::Up]).dense(4, &Budget::new());
    let walks = walks.unwrap().after(2);
    assert_eq!(Direction::ALL.map(|last| walks.get(&last)), [3_u32, 2, 2, 2].map(Into::into));
}
