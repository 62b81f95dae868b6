//! A launcher's means to confine its programs: Landlock, a seccomp filter, and none of root's powers.

use std::collections::VecDeque;
use std::ffi::{CString, OsString};
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::mount::{MountPropagationFlags, mount_bind, mount_change};
use rustix::thread::{
    CapabilitySet, CapabilitySets, UnshareFlags, capabilities, set_capabilities, unshare_unsafe,
};

use crate::exec::protocol::{Request, Setup};
use crate::exec::sandbox::filter;
use crate::exec::sandbox::supervisor::{Watch, supervise};
use crate::parallel::locked;

/// The first version that can deny truncating a file.
const LANDLOCK: ABI = ABI::V3;
/// A stress test runs a few programs by turns, each with the same rules every time.
const KEPT_RULESETS: usize = 6;

pub(in crate::exec) struct Guard {
    system: Option<Vec<OsString>>,
    /// The latest, each with the paths that it may read and write.
    rulesets: VecDeque<([Vec<OsString>; 2], RulesetCreated)>,
    watch: Arc<Mutex<Watch>>,
}

impl Guard {
    /// Puts this thread under the filter, so that its children need not each load it.
    pub(in crate::exec) fn new(Setup { system, meters }: Setup) -> io::Result<Self> {
        let (confines, watch) = (system.is_some(), Arc::<Mutex<Watch>>::default());
        if confines && ruleset().is_err() {
            return Err(io::Error::other("it needs Linux 6.2 or later, with Landlock turned on"));
        } else if confines || meters {
            // The supervisor starts first, and so stays free of the filter.
            let ((sender, receiver), shared) = (mpsc::channel(), watch.clone());
            std::thread::Builder::new()
                .spawn(move || receiver.recv().map(|listener| supervise(&listener, &shared)))?;
            match filter::install(confines, meters) {
                Ok(listener) => sender.send(listener).map_err(io::Error::other)?,
                Err(error) if confines => return Err(error),
                // Only the pages in use count, then.
                Err(_) => {}
            }
        }
        Ok(Self { system, rulesets: VecDeque::new(), watch })
    }

    /// Returns what the child must do before `exec`.
    pub(in crate::exec) fn prepare(
        &mut self,
        request: &Request,
    ) -> io::Result<impl FnMut() -> io::Result<()> + use<>> {
        *locked(&self.watch) = Watch { own: request.writes.clone(), ..Watch::default() };
        let mut rules = self.rules_for([request.reads.clone(), request.writes.clone()])?;
        let shared_memory = request.shared_memory.clone().map(OsString::into_vec);
        let shared_memory = shared_memory.map(CString::new).transpose()?;
        Ok(move || {
            let Some(rules) = rules.take() else { return Ok(()) };
            // Root may still read another user's package, as far as Landlock allows.
            let kept = capabilities(None)?.effective & CapabilitySet::DAC_OVERRIDE;
            // Where namespaces are forbidden, the program just finds `/dev/shm` closed.
            let _ = shared_memory.as_ref().map(use_as_shared_memory);
            let inheritable = CapabilitySet::empty();
            set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable })?;
            // This sets `no_new_privs` too, so `exec` gives no power back.
            rules.restrict_self().map(drop).map_err(|_| io::ErrorKind::Unsupported.into())
        })
    }

    fn rules_for(&mut self, paths: [Vec<OsString>; 2]) -> io::Result<Option<RulesetCreated>> {
        let Some(system) = &self.system else { return Ok(None) };
        if let Some((_, rules)) = self.rulesets.iter().find(|kept| kept.0 == paths) {
            return rules.try_clone().map(Some);
        }
        let reads = system.iter().chain(&paths[0]).map(Path::new);
        let writes = paths[1].iter().map(Path::new).chain([Path::new("/dev/null")]);
        let rules = ruleset()
            .and_then(|it| it.add_rules(path_beneath_rules(reads, AccessFs::from_read(LANDLOCK))))
            .and_then(|it| it.add_rules(path_beneath_rules(writes, AccessFs::from_all(LANDLOCK))))
            .map_err(io::Error::other)?;
        self.rulesets.truncate(KEPT_RULESETS - 1);
        self.rulesets.push_front((paths, rules.try_clone()?));
        Ok(Some(rules))
    }

    pub(in crate::exec) fn first_denial(&self) -> Option<String> {
        locked(&self.watch).first_denial.clone()
    }

    pub(in crate::exec) fn reserved_bytes(&self) -> u64 {
        locked(&self.watch).meter.peak_bytes()
    }
}

fn ruleset() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(LANDLOCK))?
        // Since Linux 6.12, the kernel backs up the supervisor's check of signals.
        .set_compatibility(CompatLevel::BestEffort)
        .scope(Scope::Signal)?
        .create()
}

/// Shows this process, and no other, its own folder as `/dev/shm`.
#[allow(unsafe_code, reason = "a system call")]
fn use_as_shared_memory(folder: &CString) -> rustix::io::Result<()> {
    // SAFETY: neither call parts this thread from its descriptors.
    unsafe {
        unshare_unsafe(UnshareFlags::NEWNS)
            .or_else(|_| unshare_unsafe(UnshareFlags::NEWNS | UnshareFlags::NEWUSER))?;
    }
    mount_change(c"/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?;
    mount_bind(folder, c"/dev/shm")
}
