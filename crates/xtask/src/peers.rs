//! Runs a script that sets the built site beside its peers.

use anyhow::Result;

use crate::shell::Shell;
use crate::{site, tools};

pub fn run(shell: &mut Shell, script: &str, names: &[&str]) -> Result<()> {
    site::build(shell)?;
    tools::chromium(shell)?;
    let requirements = std::fs::read_to_string(shell.root.join("tests/peers/requirements.txt"))?;
    // It needs an older NumPy than Brian2 does.
    tools::python(shell, "particles", "particles==0.4")?;
    shell.set("PARTICLES_PYTHON", shell.find("python").unwrap_or_default());
    // It brings PyTorch, which takes gigabytes.
    if script.ends_with("bench.ts") && (names.is_empty() || names.contains(&"bindsnet")) {
        tools::python(shell, "bindsnet", "bindsnet==0.3.4")?;
        shell.set("BINDSNET_PYTHON", shell.find("python").unwrap_or_default());
    }
    tools::python(shell, "peers", &requirements)?;
    shell.run_with(&format!("jiti {script}"), names)
}
