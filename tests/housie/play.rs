//! A night of Housie: games, ids, calls, claims, winners, odds and saved games.

use stagewise::housie::{
    BookSet, Caller, Calls, Claim, Columns, Dealer, Error, Game, GameFile, Hall, Odds, Pattern,
    Prize, Secret, Ticket, TicketId, audit,
};
use stagewise::{BigUint, Budget, Seed};
use std::fs;

const GOLDEN: &str = include_str!("../golden/housie-game-v1.txt");

fn game(seed: &str, books: u32) -> Game {
    Game::new(Dealer::default(), Seed::new(seed), books, &Budget::new()).unwrap()
}

fn all_calls(secret: Secret) -> Calls {
    let mut caller = Caller::new(secret);
    while caller.call().is_some() {}
    caller.calls().clone()
}

#[test]
fn a_book_depends_only_on_the_seed_and_its_number() {
    let (small, large) = (game("a", 3), game("a", 300));
    assert!(small.books().eq(large.books().take(3)));
    assert_eq!(large.book(300), Ok(Dealer::default().numbered_book(Seed::new("a"), 300)));
    assert_ne!(game("b", 1).book(1), small.book(1));
    assert_eq!(small.book(4), Err(Error::NoSuchBook { book: 4, limit: 3 }));
    let create = |books| Game::new(Dealer::default(), Seed::new(""), books, &Budget::new());
    assert!(create(0).is_err() && create(10_000_001).is_err());
}

#[test]
fn an_id_catches_every_wrong_digit_and_every_swap() {
    for id in (1..300)
        .chain([123_456, 10_000_000])
        .map(|book| TicketId::new(book, (book % 6 + 1) as u8).unwrap())
    {
        let digits: Vec<u8> = id.to_string().bytes().filter(u8::is_ascii_digit).collect();
        let read = |digits: &[u8]| str::from_utf8(digits).unwrap().parse::<TicketId>().ok();
        assert_eq!((read(&digits), id.to_string().to_lowercase().parse()), (Some(id), Ok(id)));
        for place in 0..digits.len() {
            let mut changed: Vec<Vec<u8>> = (b'0'..=b'9')
                .map(|digit| [&digits[..place], &[digit], &digits[place + 1..]].concat())
                .collect();
            changed.push(digits.clone());
            changed[10].swap(place.saturating_sub(1), place);
            assert!(changed.iter().all(|wrong| *wrong == digits || read(wrong).is_none()), "{id}");
        }
    }
    assert!(
        ["", "T", "T1-x-1", "99999999999999999999999"]
            .iter()
            .all(|text| text.parse::<TicketId>().is_err())
    );
}

#[test]
fn calls_are_unbiased_at_both_ends_and_between_draws() {
    let (mut rng, mut counts) = (Seed::new("secrets").rng(), [[0; 90]; 4]);
    for _ in 0..9_000 {
        let calls = all_calls(Secret::random(&mut rng));
        assert_eq!(Calls::new(calls.numbers().to_vec()).unwrap().numbers().len(), 90);
        for (counts, call) in counts.iter_mut().zip([0, 44, 81, 89]) {
            counts[usize::from(calls.numbers()[call]) - 1] += 1;
        }
    }
    assert!(counts.iter().all(|counts| crate::support::looks_uniform(counts)));
}

#[test]
fn an_audit_finds_another_secret_or_a_changed_call() {
    let (secret, other) = (Secret::from_bytes([1; 32]), Secret::from_bytes([2; 32]));
    let mut numbers = all_calls(secret.clone()).numbers().to_vec();
    let check = |secret, numbers: &[u8]| {
        audit(
            Secret::from_bytes([1; 32]).commitment(),
            secret,
            &Calls::new(numbers.to_vec()).unwrap(),
        )
    };
    assert_eq!((check(&secret, &numbers), check(&secret, &numbers[..9])), (Ok(()), Ok(())));
    assert_eq!(check(&other, &numbers), Err(Error::WrongSecret));
    numbers.swap(4, 60);
    assert_eq!(
        check(&secret, &numbers),
        Err(Error::WrongCall { call: 5, found: numbers[4], expected: numbers[60] })
    );
    assert!(!format!("{:?}", Caller::new(secret)).contains("0101"));
}

/// Whether the prize is complete, worked out from its description.
fn is_won(prize: &Prize, ticket: &Ticket, called: &[u8]) -> bool {
    let rows = ticket.rows().map(|row| {
        row.into_iter().filter(|&n| n != 0).map(|n| called.contains(&n)).collect::<Vec<_>>()
    });
    let lines = rows.each_ref().map(|row| !row.contains(&false));
    let count = |marks: &[bool]| marks.iter().filter(|&&marked| marked).count();
    match prize {
        Prize::EarlyFive => count(&rows.concat()) >= 5,
        Prize::TopLine => lines[0],
        Prize::MiddleLine => lines[1],
        Prize::BottomLine => lines[2],
        Prize::AnyLine => count(&lines) >= 1,
        Prize::TwoLines => count(&lines) >= 2,
        Prize::FullHouse => count(&lines) == 3,
        Prize::Corners => rows[0][0] && rows[0][4] && rows[2][0] && rows[2][4],
        _ => rows.iter().all(|row| row[0]) || rows[1][1] && rows[2][3],
    }
}

#[test]
fn claims_and_winners_agree_with_the_rules() {
    let names = "early-five,Top Line,middle_line,bottomline,any-line,two-lines,corners,full-house,x..../x..../x.... | ...../.x.../...x.";
    let prizes: Vec<Prize> = names.split(',').map(|name| name.parse().unwrap()).collect();
    assert!(prizes.iter().all(|prize| prize.to_string().parse().as_ref() == Ok(prize)));
    let (game, mut ties) = (game("night", 25), 0);
    let ids: Vec<_> = (1..=25)
        .flat_map(|book| (1..=6).map(move |ticket| TicketId::new(book, ticket).unwrap()))
        .collect();
    for night in 0..6 {
        let calls = all_calls(Secret::from_bytes([night; 32]));
        let mut hall = Hall::new(game.books(), prizes.clone(), &Budget::new()).unwrap();
        let announced: Vec<_> = calls
            .numbers()
            .iter()
            .flat_map(|&number| hall.call(number).unwrap().to_vec())
            .collect();
        assert_eq!((announced.len(), &announced[..]), (prizes.len(), hall.wins()));
        for win in hall.wins() {
            let (prize, call) = (win.prize(), win.call());
            let winners = |calls_made| {
                let has_won = |id: &&TicketId| {
                    is_won(prize, &game.ticket(**id).unwrap(), &calls.numbers()[..calls_made])
                };
                ids.iter().filter(has_won).copied().collect::<Vec<_>>()
            };
            assert_eq!((winners(call - 1), &winners(call)[..]), (vec![], win.tickets()));
            let ticket = game.ticket(win.tickets()[0]).unwrap();
            let claim = |made: usize| {
                prize.claim(&ticket, &Calls::new(calls.numbers()[..made].to_vec()).unwrap())
            };
            assert_eq!(
                [call - 1, call, call + 2].map(claim),
                [Claim::Incomplete, Claim::OnTime { call }, Claim::Late { call, by: 2 }]
            );
            ties += usize::from(win.tickets().len() > 1);
        }
        assert_eq!(hall.call(91), Err(Error::NoSuchBall { call: 91, number: 91 }));
    }
    assert!(ties > 0);
}

#[test]
fn impossible_patterns_and_calls_are_refused() {
    assert_eq!(
        "2 of xxxxx/...../.....".parse::<Pattern>(),
        Err(Error::ImpossiblePattern { needed: 2, shapes: 1 })
    );
    assert!(
        ["...../...../.....", "xxxx/...../.....", "xxxxx/.....", "bingo"]
            .iter()
            .all(|text| text.parse::<Prize>().is_err())
    );
    assert_eq!("5 6 5".parse::<Calls>(), Err(Error::RepeatedCall { call: 3, number: 5, first: 1 }));
    assert!(["0", "91", "5 six"].iter().all(|text| text.parse::<Calls>().is_err()));
}

#[test]
fn the_odds_give_the_published_mean_calls_exactly() {
    let [ticket, book] = [Prize::ticket_odds, Prize::book_odds];
    for (prize, odds, top, bottom) in [
        (Prize::FullHouse, ticket, 1365_u64, 16_u64),
        (Prize::MiddleLine, ticket, 455, 6),
        (Prize::AnyLine, ticket, 11375, 176),
        (Prize::TwoLines, ticket, 6825, 88),
        (Prize::Corners, ticket, 364, 5),
        (Prize::EarlyFive, ticket, 455, 16),
        (Prize::AnyLine, book, 476837158203125, 10240444812609),
        (Prize::FullHouse, book, 512578125, 6610936),
    ] {
        // The mean call is the sum, over the calls, of the chance that the prize is still open.
        let whole: BigUint = (1..=90_u32).product();
        let still_open = |odds: Odds| &whole - &whole * odds.numerator() / odds.denominator();
        let sum: BigUint = (0..=90).map(|calls| still_open(odds(&prize, calls))).sum();
        assert_eq!(sum * bottom, whole * top, "{prize}");
    }
    assert_eq!(Prize::FullHouse.book_odds(usize::MAX).to_string(), "1/1");
}

#[test]
fn a_saved_game_goes_on_where_it_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let (path, secret) = (folder.path().join("night"), Secret::from_bytes([7; 32]));
    drop(GameFile::create(&path, secret.clone()).unwrap());
    assert!(
        GameFile::create(&path, Secret::from_bytes([8; 32]))
            .unwrap_err()
            .to_string()
            .contains("never overwritten")
    );
    let mut heard: Vec<u8> = std::thread::scope(|scope| {
        let caller = || {
            (0..10)
                .map(|_| GameFile::open(&path).unwrap().call().unwrap().unwrap())
                .collect::<Vec<_>>()
        };
        [scope.spawn(caller), scope.spawn(caller)].map(|thread| thread.join().unwrap()).concat()
    });
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        GOLDEN,
        "the format and the order of the calls never change"
    );
    let mut game = GameFile::open(&path).unwrap();
    heard.sort_by_key(|&number| game.calls().call_of(number));
    assert_eq!(heard, all_calls(secret.clone()).numbers()[..20]);
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::PermissionsExt::mode(&path.metadata().unwrap().permissions()) & 0o777,
        0o600
    );
    assert_eq!(game.reveal(), Ok(secret));
    drop(game);
    assert_eq!(GameFile::open(&path).unwrap().call(), Err(Error::Revealed));
}

#[test]
fn a_damaged_game_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("night");
    let open = |text: &str| {
        fs::write(&path, text).unwrap();
        let opened = GameFile::open(&path).map(|game| game.calls().numbers().len());
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
        opened.map_err(|error| error.to_string())
    };
    assert_eq!(
        (open(GOLDEN), open(&format!("\u{feff}{}", GOLDEN.replace('\n', " \r\n")))),
        (Ok(20), Ok(20))
    );
    for place in 0..GOLDEN.len() - 1 {
        let changed = format!(
            "{}{}{}",
            &GOLDEN[..place],
            if &GOLDEN[place..=place] == "3" { 4 } else { 3 },
            &GOLDEN[place + 1..]
        );
        assert!(
            [&GOLDEN[..place], &changed]
                .iter()
                .all(|text| open(text).is_err_and(|message| !message.contains("0707")))
        );
    }
    assert!(open(&GOLDEN.replace("game 1", "game 2")).unwrap_err().contains("a later release"));
}

#[test]
fn a_hall_takes_any_books_but_no_number_twice() {
    let (game, budget) = (game("hall", 5_000), Budget::new());
    let sold = || game.books().filter(|(number, _)| number % 2 == 1).rev();
    let mut hall = Hall::new(sold(), [Prize::EarlyFive], &budget).unwrap();
    let calls = Calls::new([3, 14, 25, 36, 47, 58, 69, 80, 90]).unwrap();
    calls.numbers().iter().for_each(|&number| _ = hall.call(number).unwrap());
    let win = &hall.wins()[0];
    let early = Calls::new(calls.numbers()[..win.call()].iter().copied()).unwrap();
    let ids = sold()
        .flat_map(|(book, _)| (1..=6).map(move |ticket| TicketId::new(book, ticket).unwrap()));
    let winners = ids.filter(|&id| {
        Prize::EarlyFive.claim(&game.ticket(id).unwrap(), &early) != Claim::Incomplete
    });
    assert_eq!(winners.collect::<Vec<_>>(), win.tickets());
    let twice = Hall::new(sold().chain(game.books()), [], &budget);
    assert_eq!(twice.unwrap_err(), Error::RepeatedBook { book: 1 });
}

#[test]
fn shortfalls_and_waiting_tickets_agree_with_trying_each_number() {
    let (game, order) = (game("waiting", 4), all_calls(Secret::from_bytes([3; 32])));
    let prizes =
        [Prize::EarlyFive, Prize::TopLine, Prize::AnyLine, Prize::TwoLines, Prize::Corners];
    let mut hall = Hall::new(game.books(), [], &Budget::new()).unwrap();
    let mut pairs = 0;
    for (&number, prize) in order.numbers().iter().zip(prizes.iter().cycle()) {
        hall.call(number).unwrap();
        let (called, mut expected) = (hall.calls().numbers(), Vec::new());
        for id in (0..24).map(|n| TicketId::new(n / 6 + 1, n as u8 % 6 + 1).unwrap()) {
            let ticket = game.ticket(id).unwrap();
            let wins_with = |more: &[u8]| is_won(prize, &ticket, &[called, more].concat());
            let last: Vec<u8> = (1..=90)
                .filter(|n| ticket.numbers().contains(n) && !wins_with(&[]) && wins_with(&[*n]))
                .collect();
            expected.extend(last.iter().map(|&number| (id, number)));
            if id.book() == 1 {
                let shortfall = prize.shortfall(&ticket, hall.calls());
                assert!(
                    wins_with(shortfall.numbers())
                        && shortfall.numbers().iter().all(|n| !called.contains(n))
                );
                assert_eq!(
                    (shortfall.call_count() == 0, shortfall.call_count() == 1),
                    (wins_with(&[]), !last.is_empty())
                );
                assert!(shortfall.call_count() > 1 || shortfall.numbers() == last);
            }
        }
        assert_eq!(hall.waiting(prize), expected);
        pairs += expected.len();
    }
    assert!(pairs > 100);
}

#[test]
fn a_set_of_books_holds_what_its_ranges_do() {
    fn property(ranges: Vec<(u8, u8)>) {
        let ranges = ranges
            .iter()
            .map(|&(first, len)| u32::from(first) + 1..=u32::from(first) + u32::from(len % 9));
        let set = BookSet::new(ranges.clone()).unwrap();
        let expected: Vec<u32> =
            (0..300).filter(|book| ranges.clone().any(|range| range.contains(book))).collect();
        assert!(set.iter().eq(expected.clone()) && set.len() == expected.len());
        assert!((0..300).filter(|&book| set.contains(book)).eq(expected));
        assert_eq!(set.to_string().parse(), Ok(set));
    }
    crate::support::check(30, property as fn(_));
    for text in ["1-3,7", "Sold at the door\n001 – 003\r\n7 # late\n", "[7, 3, 1-2]"] {
        assert_eq!(text.parse(), BookSet::new([1..=3, 7..=7]), "{text}");
    }
    for text in ["3-1", "0-4", "1-", "-4", "1-2-3", "1 to 3", "10000001", "also 4-6\n1-3", "1,000"]
    {
        assert!(text.parse::<BookSet>().is_err(), "{text}");
    }
    assert!(game("a", 6).books_in(&"5-7".parse().unwrap()).is_err());
}

#[test]
fn a_fingerprint_never_changes() {
    // Worked out with Python's hashlib from the definition on the Housie page.
    let of = |columns| Dealer::new(columns).fingerprint(Seed::new("golden"));
    assert_eq!(
        [Columns::Classic, Columns::Tens].map(|columns| of(columns).to_string()),
        ["GZFNHW", "FZQJWQ"]
    );
    assert_eq!(of(Columns::Tens).to_string().to_lowercase().parse(), Ok(of(Columns::Tens)));
}
