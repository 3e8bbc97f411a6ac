//! Runs a script that sets the built site beside Brian2 and NEST.

use anyhow::Result;

use crate::shell::Shell;
use crate::{site, tools};

pub fn run(shell: &mut Shell, script: &str, names: &[&str]) -> Result<()> {
    site::build(shell)?;
    tools::chromium(shell)?;
    let requirements = std::fs::read_to_string(shell.root.join("tests/peers/requirements.txt"))?;
    tools::python(shell, "peers", &requirements)?;
    shell.run_with(&format!("jiti {script}"), names)
}
