use affectum::reaction::Direction::{Down, Left, Up};
use affectum_formats::table::Table;
use affectum_formats::{Result, actions};

use crate::refused;

fn log(text: &str) -> Result<actions::Log> {
    actions::parse("a.csv", text.as_bytes())
}

/// The numbers in the column `x`.
fn numbers(text: &str) -> Result<Vec<f64>> {
    let table = Table::parse("a.csv", text.as_bytes(), "x")?;
    let mut numbers = Vec::new();
    table.for_each_row(|row| row.number(table.key()).map(|number| numbers.extend(number)))?;
    Ok(numbers)
}

#[test]
fn a_log_reads_the_same_however_it_was_saved() {
    for bytes in crate::saved::as_table("episode,action,é\n1,up,0.5\n,Left,\n2.0,down,1\n") {
        let steps = actions::parse("a.csv", &bytes).unwrap().steps;
        let steps: Vec<_> = steps.iter().map(|step| (step.episode, step.direction)).collect();
        assert_eq!(steps, [(1, Up), (1, Left), (2, Down)]);
    }
}

#[test]
fn a_row_knows_its_line_past_blank_lines_and_cells_of_several() {
    let steps = log("\naction,remark\n\n\nup,\"two\n\"\"lines\"\"\"\n,\nup,\n").unwrap().steps;
    assert_eq!(steps.iter().map(|step| step.line).collect::<Vec<_>>(), [5, 8]);
}

#[test]
fn no_row_is_lost_in_silence() {
    refused(log("action,remark\nup,\"oops\nleft,\n"), "a.csv:2:2: this cell opens a quote");
    refused(log("action,remark\nup,\"oops\nleft,\"again\n"), "a.csv:2:2: this cell opens a quote");
    refused(log("action\nup,left\n"), "a.csv:2: `left` lies beyond");
    refused(log("episode,action\n1,\n"), "a.csv:2: column `action`: the action is missing");
    assert_eq!(log("up\naction\nup\naction\nup\n").unwrap().notes.len(), 2);
    assert_eq!(log("episodes,action\n1,up\n").unwrap().notes.len(), 1);
}

#[test]
fn a_bad_log_is_refused_with_its_place() {
    refused(log(""), "a.csv: is empty");
    refused(log(&",".repeat(2 << 20)), "a.csv:1: this line is longer than 1 MiB");
    refused(log("action\n"), "has no actions");
    refused(log("step,actoin\n1,up\n"), "a.csv:1: has no column `action`; is `actoin`");
    refused(log("action,Action\nup,up\n"), "two columns have this name");
    refused(log("action\njump\n"), "expected `up`, `right`, `down` or `left`");
    refused(log("episode,action\n1.5,up\n"), "a.csv:2: column `episode`: an episode is a whole");
}

#[test]
fn numbers_are_read_as_any_country_writes_them() {
    let read = numbers("x;y\n−1,5\n1.234,5\n1 234\n+2E3\n,5\n1,234\n1,5e-1\n").unwrap();
    assert_eq!(read, [-1.5, 1234.5, 1234.0, 2000.0, 0.5, 1.234, 0.15]);
    assert_eq!(numbers("x\n1.234\n\"1,234,567\"\n").unwrap(), [1.234, 1_234_567.0]);
    for cell in ["inf", "1e999", "1,2,3", "1 2", "12%", "-", "."] {
        refused(numbers(&format!("x;y\n{cell}\n")), "is not a number");
    }
}

#[test]
fn a_number_that_may_have_thousands_is_not_guessed() {
    refused(numbers("x\ty\n1,234\t1\n"), "decimals or thousands");
    refused(numbers("x;y\n1.234;0,5\n"), "decimals or thousands");
    assert_eq!(numbers("x\ty\n1,234\t0,5\n").unwrap(), [1.234]);
}

#[test]
fn a_row_of_many_lines_is_read_only_so_far() {
    let lines = "a\n".repeat(1 << 21);
    refused(log(&format!("action,x\nup,\"{lines}\"")), "a.csv:2:2: this cell opens a quote");
    let blank = "\n".repeat(3 << 20);
    assert_eq!(log(&format!("action\n{blank}up")).unwrap().steps[0].line, (3 << 20) + 2);
}

#[test]
fn a_log_of_too_many_rows_is_refused() {
    let text = format!("action\n{}", "up\n".repeat(actions::MAX_ROWS + 1));
    refused(log(&text), "a.csv: has more than 4000000 rows");
}
