//! `cargo xtask`: every command installs what it needs first.

mod peers;
mod shell;
mod site;
mod test;
mod tools;

use anyhow::{Result, bail};

use shell::Shell;

const USAGE: &str = "\
cargo xtask serve [--port N]   build the site and serve it
cargo xtask build              the site in www/dist, and the library in www/pkg
cargo xtask zip                the site as target/snn-playground.zip
cargo xtask test               lints, type check, native, wasm and browser tests
cargo xtask format             format all code
cargo xtask bench [name]       time ours in Chromium beside the peers
cargo xtask reproduce [name]   the long runs behind the published figures; those on
                               recordings that are not shipped take their folder's path too";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let shell = &mut Shell::new()?;
    match arguments[..] {
        ["serve", ref options @ ..] => site::serve(shell, options),
        ["build"] => site::build(shell),
        ["zip"] => site::zip(shell),
        ["test"] => test::run(shell),
        ["format"] => test::format(shell),
        ["bench", ref names @ ..] => peers::run(shell, "bench/bench.ts", names),
        ["reproduce", ref names @ ..] => peers::run(shell, "bench/reproduce.ts", names),
        _ => bail!("usage:\n{USAGE}"),
    }
}
