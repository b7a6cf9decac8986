//! The sliding puzzle on the reactive layer.

use stagewise::reactive::{Error, Image, Network, Picture};
use stagewise::sliding::play::{Game, Key, Mode, Model, cropped_pieces, numbered_pieces};
use stagewise::sliding::{self, Direction, Goal, Position, solve_fast};
use stagewise::{Budget, Seed, Size};

fn game(start: &str, goal: &str) -> Game {
    Game::new(
        start.parse().unwrap(),
        goal.parse().unwrap(),
        Seed::new("play").rng(),
        numbered_pieces,
    )
    .unwrap()
}

fn run(game: &mut Game, from: u32, to: u32) {
    (from * 50..=to * 50).for_each(|frame| game.advance(f64::from(frame) / 50.0).unwrap());
}

#[test]
fn both_models_equal_the_plain_one() {
    fn property(width: u8, height: u8, requests: Vec<(u8, Option<u8>)>) -> Result<(), Error> {
        let size = Size::new(u32::from(width % 7) + 1, u32::from(height % 7) + 1).unwrap();
        let mut plain =
            Goal::Snail.position(size).unwrap().shuffled(&mut Seed::from_bytes([width; 32]).rng());
        let mut network = Network::new();
        let (first, second) = (network.input(), network.input());
        let merged = network.merge(first.event(), second.event(), |first, _| first)?;
        let models = [
            Model::listening(&mut network, &plain, merged)?,
            Model::routed(&mut network, &plain, merged)?,
        ];
        let way = |code: u8| Direction::ALL[usize::from(code % 4)];
        for (request, at_once) in requests {
            network.send(first, way(request))?;
            at_once.map_or(Ok(()), |code| network.send(second, way(code)))?;
            network.step(0.0)?;
            plain.slide(way(request));
            for model in &models {
                assert_eq!(
                    (&model.position(&network)?, network.sample(model.blank())?),
                    (&plain, plain.blank())
                );
            }
        }
        Ok(())
    }
    crate::support::check(100, property as fn(_, _, _) -> _);
}

#[test]
fn r_plays_fresh_random_moves_until_space() {
    let grid = Goal::Snail.position(Size::new(41, 41).unwrap()).unwrap().to_string();
    let mut game = game(&grid, &grid);
    let mut bursts = Vec::new();
    for second in [0, 2] {
        let before = game.history().len();
        game.press(Key::Mode(Mode::Random), second.into()).unwrap();
        game.press(Key::Arrow(Direction::Up), second.into()).unwrap();
        assert_eq!(
            (game.mode(), game.history().len()),
            (Mode::Random, before),
            "arrows are ignored"
        );
        run(&mut game, second, second + 1);
        game.press(Key::from_char(' ').unwrap(), (second + 1).into()).unwrap();
        run(&mut game, second + 1, second + 2);
        bursts.push(game.history()[before..].to_vec());
    }
    assert!(
        bursts.iter().all(|burst| (9..=11).contains(&burst.len()))
            && bursts[0][..9] != bursts[1][..9]
    );
    assert_eq!(game.goal().after(game.history()).as_ref(), Ok(game.position()));
}

#[test]
fn the_solver_plays_and_undo_takes_it_all_back() {
    let mut game = game("780/654/123", "123/456/780");
    let start = game.position().clone();
    let plan = solve_fast(&start, game.goal(), &Budget::new()).unwrap().unwrap();
    game.press(Key::Arrow(Direction::Left), 0.0).unwrap();
    game.follow(plan.clone(), 0.0).unwrap();
    run(&mut game, 0, 9);
    assert!(game.is_solved() && *game.history() == *plan);
    assert_eq!(game.mode(), Mode::Player);
    assert!(matches!(game.follow(plan, 9.0), Err(sliding::Error::IllegalMove { .. })));
    (0..30).for_each(|_| game.undo(9.0).unwrap());
    assert_eq!((game.position(), game.history().len(), game.mode()), (&start, 0, Mode::Player));
}

#[test]
fn a_tile_glides_and_never_jumps() {
    let mut game = game("2x1/1 0", "2x1/1 0");
    let left = |game: &Game| game.picture().marks()[1].area.left();
    game.press(Key::Arrow(Direction::Right), 1.0).unwrap();
    assert_eq!(left(&game), 0.0);
    game.press(Key::Arrow(Direction::Left), 1.05).unwrap();
    assert!((left(&game) - 0.5).abs() < 1e-9);
    game.advance(5.0).unwrap();
    assert_eq!(left(&game), 0.0);
}

#[test]
fn an_animation_is_cut_by_the_goal_on_a_board_that_is_not_square() {
    let (start, goal): (Position, Position) =
        ("1 2 0/3 4 5".parse().unwrap(), "0 1 2/3 4 5".parse().unwrap());
    let pieces = |network: &mut Network, goal: &Position| {
        let frame = |time: f64| {
            Image::new("3x2".parse().unwrap(), [0, 1, 2, 3, 4, 5].map(|cell| [cell, time as u8, 0]))
                .unwrap()
        };
        let whole = network.lift(network.time(), move |time| Picture::image(frame(time)))?;
        cropped_pieces(network, goal, whole).inspect(|pieces| assert_eq!(pieces.len(), 5))
    };
    let mut game = Game::new(start.clone(), goal, Seed::new("").rng(), pieces).unwrap();
    game.advance(7.0).unwrap();
    for (at, &tile) in start.size().squares().zip(start.tiles()) {
        let shown = game.picture().color_at(f64::from(at.x()) + 0.5, f64::from(at.y()) + 0.5);
        assert_eq!(shown, (tile != 0).then_some([tile as u8, 7, 0]));
    }
}

#[test]
fn a_start_of_another_size_than_the_goal_is_refused() {
    let (start, goal) = ("12/30".parse().unwrap(), "123/450".parse().unwrap());
    let game = Game::new(start, goal, Seed::new("").rng(), numbered_pieces);
    assert!(matches!(game, Err(sliding::Error::WrongSize { .. })));
}
