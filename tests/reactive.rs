//! Networks against their plain meaning, and pictures.

mod oracle;
mod support;

use oracle::reactive::{Part, interpret, mix};
use stagewise::reactive::{Error, Event, Image, Network, Picture, Rect};
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

#[test]
fn random_networks_agree_with_lists_of_occurrences() {
    fn property(
        recipe: Vec<(u8, u16, u16)>,
        feeds: (u16, u16, u16),
        sent: Vec<(Option<u8>, Option<u8>)>,
    ) -> Result<(), Error> {
        let mut parts = vec![Part::Input(0), Part::Input(1), Part::Select(0)];
        for (kind, a, b) in recipe {
            let (a, b) = (usize::from(a) % parts.len(), usize::from(b) % parts.len());
            let kinds = [
                Part::AddOne(a),
                Part::Odd(a),
                Part::Merge(a, b),
                Part::Merge(a, b % 2),
                Part::Snapshot(a, b % 4, a % 4),
                Part::Numbered(a),
                Part::Switch(a, b),
                Part::Route(a, b % 3),
                Part::Select(a % 4),
            ];
            parts.push(kinds[usize::from(kind) % kinds.len()]);
        }
        // The first stepper follows the selection that it steers.
        let feeds = [2, feeds.0, feeds.1, feeds.2].map(|feed| usize::from(feed) % parts.len());

        let mut network = Network::new();
        let inputs = [network.input::<usize>(), network.input()];
        let (steppers, loops): (Vec<_>, Vec<_>) = (0..4).map(|s| network.feedback(s)).unzip();
        let mut events: Vec<Event<usize>> = Vec::new();
        for &part in &parts {
            let earlier: Rc<[Event<usize>]> = events.clone().into();
            let own = earlier.len();
            events.push(match part {
                Part::Input(which) => inputs[which].event(),
                Part::AddOne(e) => network.map(earlier[e], |value| value + 1)?,
                Part::Odd(e) => network.filter(earlier[e], |value| value % 2 == 1)?,
                Part::Merge(a, b) => network.merge(earlier[a], earlier[b], mix)?,
                Part::Snapshot(e, s, t) => {
                    let sum = network.lift2(steppers[s], steppers[t], |s, t| s + t)?;
                    network.snapshot(earlier[e], sum, |&value, sum| mix(value, sum))?
                }
                Part::Numbered(e) => network.with_elements(earlier[e], 0..)?,
                Part::Switch(first, e) => {
                    let changes = network.map(events[e], move |value| earlier[value % own])?;
                    network.switcher(events[first], changes)?
                }
                Part::Route(e, remainder) => {
                    let addressed = network.map(earlier[e], |&value| (value % 3, value))?;
                    network.route(addressed, 3)?[remainder]
                }
                Part::Select(s) => {
                    let index = network.lift(steppers[s], move |value| value % own)?;
                    network.select(&earlier, index)?
                }
            });
        }
        loops
            .into_iter()
            .zip(feeds)
            .try_for_each(|(feedback, feed)| network.close(feedback, events[feed]))?;
        let told = Rc::new(RefCell::new(Vec::new()));
        for (&event, told) in events.iter().zip(std::iter::repeat(told.clone())) {
            network.observe(event, move |&value| told.borrow_mut().push(value))?;
        }

        let sent: Vec<_> =
            sent.into_iter().map(|(a, b)| [a.map(usize::from), b.map(usize::from)]).collect();
        for (values, expected) in sent.iter().zip(interpret(&parts, &feeds, &sent)) {
            inputs.iter().zip(values).try_for_each(|(&input, value)| {
                value.map_or(Ok(()), |value| network.send(input, value))
            })?;
            network.step(0.0)?;
            assert_eq!(
                events
                    .iter()
                    .map(|&event| network.occurrence(event))
                    .collect::<Result<Vec<_>, _>>()?,
                expected
            );
            assert_eq!(told.take(), expected.into_iter().flatten().collect::<Vec<_>>());
        }
        Ok(())
    }
    support::check(40, property as fn(_, _, _) -> _);
}

#[test]
fn time_drives_lifts_ticks_and_selections() -> Result<(), Error> {
    let mut network = Network::new();
    let (silent, ticks) = (network.never(), network.every(1.0)?);
    let is_late = network.lift(network.time(), |time| usize::from(time >= 2.0))?;
    let late_ticks = network.select(&[silent, ticks].into(), is_late)?;
    // Each of these uses the one before twice.
    let doubled =
        (0..60).try_fold(network.time(), |last, _| network.lift2(last, last, |a, b| a + b))?;
    let mut heard = Vec::new();
    for time in [0.5, 1.25, 1.5, 2.0, 9.0, 9.5, 10.0] {
        network.step(time)?;
        heard.extend(network.occurrence(late_ticks)?.map(|()| time));
        assert_eq!(network.sample(doubled)?, time * 2_f64.powi(60));
    }
    assert_eq!(heard, [2.0, 9.0, 10.0]);
    assert_eq!(network.step(3.0), Err(Error::BadTime { time: 3.0, last: 10.0 }));
    assert!(network.step(f64::NAN).is_err());
    Ok(())
}

#[test]
fn misuse_is_named_and_the_network_goes_on() -> Result<(), Error> {
    let (mut network, mut other) = (Network::new(), Network::new());
    let (input, changes, foreign) =
        (network.input::<usize>(), network.input(), other.input::<usize>());
    assert_eq!(network.map(foreign.event(), |_| ()), Err(Error::ForeignHandle));
    assert_eq!(
        (network.send(foreign, 1), network.sample(other.time())),
        (Err(Error::ForeignHandle), Err(Error::ForeignHandle))
    );

    let (index, feedback) = network.feedback(0);
    assert_eq!(network.step(0.0), Err(Error::OpenLoop { loops: 1 }));
    network.close(feedback, input.event())?;
    let selected = network.select(&[input.event()].into(), index)?;
    let mut send = |value| {
        (
            network.send(input, value).and_then(|()| network.step(0.0)),
            network.occurrence(selected).unwrap(),
        )
    };
    assert_eq!(send(5), (Err(Error::IndexOutOfRange { index: 5, len: 1 }), Some(5)));
    assert_eq!([send(0), send(0)], [(Ok(()), None), (Ok(()), Some(0))]);

    let switcher = network.switcher(input.event(), changes.event())?;
    for (target, error) in
        [(switcher, Error::SwitchToLaterEvent), (foreign.event(), Error::ForeignHandle)]
    {
        network.send(changes, target)?;
        assert_eq!(
            (network.send(changes, target), network.step(0.0)),
            (Err(Error::SentTwice), Err(error))
        );
    }
    let post = other.input();
    assert!(matches!(other.route(post.event(), usize::MAX), Err(Error::TooManyEvents { .. })));
    assert!([0.0, -1.0, f64::NAN].iter().all(|&period| other.every(period).is_err()));
    other.route(post.event(), 2)?;
    other.send(post, (2, ()))?;
    assert_eq!(other.step(0.0), Err(Error::IndexOutOfRange { index: 2, len: 2 }));
    Ok(())
}

#[test]
fn switching_never_grows_a_network_and_dropping_frees_it() -> Result<(), Error> {
    let (mut network, token) = (Network::new(), Rc::new(()));
    let sides = [network.instants(), network.map(network.instants(), |time| -time)?];
    let changes = network.with_elements(network.instants(), sides.into_iter().cycle())?;
    let switcher = network.switcher(sides[1], changes)?;
    let (held, feedback) = network.feedback(token.clone());
    let again = network.snapshot(switcher, held, |_, token| token)?;
    network.close(feedback, again)?;
    let size = format!("{network:?}");
    (0..1_000_000).try_for_each(|_| network.step(1.0))?;
    assert_eq!((network.occurrence(switcher)?, format!("{network:?}")), (Some(1.0), size));
    assert!(Rc::strong_count(&token) > 1);
    drop(network);
    assert_eq!(Rc::strong_count(&token), 1);
    Ok(())
}

#[test]
fn a_million_lifts_are_sampled_watched_and_freed() -> Result<(), Error> {
    let mut network = Network::new();
    let (input, silent) = (network.input::<usize>(), network.never());
    let first = network.stepper(0, input.event())?;
    let last = (0..1_000_000).try_fold(first, |last, _| network.lift(last, |n| n + 1))?;
    let parity = network.lift(last, |n| n % 2)?;
    let selected = network.select(&[silent, input.event()].into(), parity)?;
    let seen = network.snapshot(selected, last, |_, last| last)?;
    for value in [1, 4] {
        network.send(input, value)?;
        network.step(0.0)?;
    }
    assert_eq!((network.occurrence(seen)?, network.sample(last)?), (Some(1_000_001), 1_000_004));
    Ok(())
}

/// In quadratic time or space, each of these would take minutes or all the memory.
#[test]
fn wide_networks_are_built_and_run() -> Result<(), Error> {
    const WIDTH: usize = 200_000;
    let mut network = Network::new();
    let inputs: Vec<_> = (0..WIDTH).map(|_| network.input::<usize>()).collect();
    let mut sum = network.constant(0);
    for input in &inputs {
        let latest = network.stepper(0, input.event())?;
        sum = network.lift2(sum, latest, |sum, latest| sum + latest)?;
    }
    let sides: Rc<[_]> = [inputs[0].event(), inputs[1].event()].into();
    let (side, changes) = (network.lift(sum, |sum| sum / WIDTH)?, network.input());
    let mut followers = Vec::new();
    for _ in 0..WIDTH {
        followers.push(network.switcher(sides[0], changes.event())?);
        followers.push(network.select(&sides, side)?);
    }
    inputs.iter().try_for_each(|&input| network.send(input, 1))?;
    network.send(changes, sides[1])?;
    network.step(0.0)?;
    network.send(inputs[1], 7)?;
    network.step(0.0)?;
    assert_eq!(network.sample(sum)?, WIDTH + 6);
    assert!(followers.iter().all(|&follower| network.occurrence(follower) == Ok(Some(7))));
    Ok(())
}

#[test]
fn nothing_of_an_instant_that_panicked_shows_in_a_later_one() -> Result<(), Error> {
    // The value sent says where the panic comes: in an event, a selection's index or an observer.
    for (value, is_committed) in [(1, false), (2, true), (3, true)] {
        let mut network = Network::new();
        let (first, changes) = (network.input::<usize>(), network.input());
        let (silent, held) = (network.never(), network.stepper(0, first.event())?);
        let switcher = network.switcher(silent, changes.event())?;
        network.map(first.event(), |&value| assert_ne!(value, 1))?;
        let index = network.lift(held, |held| (held != 2).then_some(0).unwrap())?;
        let selected = network.select(&[first.event()].into(), index)?;
        let (second, told) = (network.input::<usize>(), Rc::new(RefCell::new(Vec::new())));
        let log = told.clone();
        network.observe(first.event(), |&value| assert_ne!(value, 3))?;
        network.observe(second.event(), move |&value| log.borrow_mut().push(value))?;

        network.send(first, value)?;
        network.send(second, 50)?;
        network.send(changes, first.event())?;
        assert!(catch_unwind(AssertUnwindSafe(|| network.step(0.0))).is_err());
        network.step(1.0)?;
        assert_eq!((network.occurrence(second.event())?, told.take()), (None, vec![]));
        assert_eq!(network.sample(held)?, if is_committed { value } else { 0 });

        for _ in 0..2 {
            network.send(first, 8)?;
            network.send(second, 60)?;
            network.step(2.0)?;
        }
        assert_eq!((network.occurrence(selected)?, told.take()), (Some(8), vec![60, 60]));
        assert_eq!(network.occurrence(switcher)?, is_committed.then_some(8));
    }
    Ok(())
}

#[test]
fn no_control_character_reaches_a_drawing() {
    let svg =
        Picture::text("a\0b\x1b[1m\tc\u{85}\u{ffff}", [0; 3]).to_svg(Rect::new(0.0, 0.0, 1.0, 1.0));
    assert!(svg.contains(">a\u{fffd}b\u{fffd}[1m c \u{fffd}</text>"), "{svg}");
}

#[test]
fn pictures_move_stretch_crop_and_stack() {
    let [red, green, blue] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
    let image = Picture::image(Image::new("2x1".parse().unwrap(), [red, green]).unwrap());
    let part = image.stretched(4.0, 2.0).cropped(Rect::new(1.0, 0.0, 2.0, 1.0)).moved(1.0, 1.0);
    let scene = Picture::stack(&[
        Picture::text("a<b", red),
        part,
        Picture::solid(blue).stretched(5.0, 2.0),
    ]);
    let row = [0.5, 1.5, 2.5, 3.5, 4.5, 5.5].map(|x| scene.color_at(x, 1.5));
    assert_eq!(row, [Some(blue), Some(blue), Some(red), Some(green), Some(blue), None]);
    let svg = scene.to_svg(Rect::new(0.0, 0.0, 4.8, 2.0));
    assert!(
        svg.contains(">a&lt;b</text>")
            && svg.contains(
                r##"x="300.00" y="100.00" width="100.00" height="100.00" fill="#00ff00""##
            )
    );
    assert!(Image::new("2x2".parse().unwrap(), [red]).is_err());
}
