//! The flags that choose random tilings.

#[derive(clap::Args)]
pub(crate) struct SampleArguments {
    /// The same seed gives the same tilings [default: a random one, which is printed]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub(crate) seed: Option<u64>,
    /// How many tilings to draw
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..), allow_negative_numbers = true)]
    pub(crate) samples: u32,
}
