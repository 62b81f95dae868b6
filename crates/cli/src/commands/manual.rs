//! `gridproof completions` and `gridproof man`, both made from the definitions of the flags.

use std::io::{self, Write};

use clap_mangen::Man;

use crate::io::destination::Destination;
use crate::process::failure::{Failure, Outcome};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridproof completions bash > ~/.local/share/bash-completion/completions/gridproof"
)]
pub(crate) struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl Completions {
    pub(crate) fn run(self, mut program: clap::Command) -> Result<Outcome, Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "gridproof", &mut script);
        print(&script)
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridproof man > ~/.local/share/man/man1/gridproof.1")]
pub(crate) struct Manual {}

impl Manual {
    pub(crate) fn run(self, mut program: clap::Command) -> Result<Outcome, Failure> {
        program = program.disable_help_subcommand(true);
        program.build();
        let (man, mut page) = (Man::new(program.clone()), Vec::new());
        man.render_title(&mut page)?;
        man.render_name_section(&mut page)?;
        man.render_synopsis_section(&mut page)?;
        man.render_description_section(&mut page)?;
        describe(&program, &mut page)?;
        print(&page)
    }
}

fn describe(command: &clap::Command, page: &mut Vec<u8>) -> io::Result<()> {
    if !command.has_subcommands() {
        let (man, mut sections) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut sections)?;
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        writeln!(page, ".SH \"{}\"", command.get_bin_name().unwrap_or_default().to_uppercase())?;
        page.extend(String::from_utf8_lossy(&sections).replace(".SH ", ".SS ").bytes());
    }
    if let Some(examples) = command
        .get_after_help()
        .filter(|_| !command.has_subcommands() || command.get_name() == "gridproof")
    {
        writeln!(page, ".PP\n.nf\n{}\n.fi", examples.to_string().replace('-', "\\-"))?;
    }
    command.get_subcommands().try_for_each(|subcommand| describe(subcommand, page))
}

fn print(text: &[u8]) -> Result<Outcome, Failure> {
    Destination::new(None).write(|out| Ok(out.write_all(text)?)).map(|()| Outcome::Answered)
}
