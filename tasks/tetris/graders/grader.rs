// The judge's grader for Rust. It is appended to the solution, so the four functions may be private,
// and take any type of integer. See grader.c.
#[allow(unused_unsafe)]
pub fn gridproof_grader(figures: ::std::fs::File, mut moves: ::std::fs::File) {
    use ::std::io::{BufRead, BufReader, Write};
    let mut numbers = BufReader::new(figures).lines().map(|line| line.unwrap().trim().parse::<i32>().unwrap());
    let count = numbers.next().unwrap();
    let ask_position = || unsafe { get_position() as i64 };
    let ask_rotation = || unsafe { get_rotation() as i64 };
    unsafe { init(count as _) };
    for (index, figure) in (0..count).zip(numbers) {
        unsafe { new_figure(figure as _) };
        let early_rotation = if index % 2 == 1 { Some(ask_rotation()) } else { None };
        let answer = (ask_position(), early_rotation.unwrap_or_else(ask_rotation));
        let changed = index % 3 == 2 && answer != (ask_position(), ask_rotation());
        let line = format!("{}{} {}\n", if changed { "changed-when-asked-again " } else { "" }, answer.0, answer.1);
        moves.write_all(line.as_bytes()).unwrap();
    }
}
