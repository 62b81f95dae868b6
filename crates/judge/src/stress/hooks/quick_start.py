"""Runs a script under `python -S`, and sets up the installed packages only once it misses a module.

Setting them up can take several times as long as a small test does.
"""

import _sitebuiltins
import builtins
import sys


class LatePackages:
    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> object:
        import importlib.util
        import site

        sys.meta_path.remove(cls)  # type: ignore[arg-type]
        site.main()
        return None if path else importlib.util.find_spec(name)


vars(builtins).update({name: _sitebuiltins.Quitter(name, "Ctrl-D") for name in ("exit", "quit")})
sys.meta_path.append(LatePackages)  # type: ignore[arg-type]
del sys.argv[0]
sys.path[0] = sys.argv[0].rpartition("/")[0]
main = sys.modules["__main__"] = type(sys)("__main__")
main.__file__ = sys.argv[0]
with open(sys.argv[0], "rb") as source:
    code = compile(source.read(), sys.argv[0], "exec")
try:
    exec(code, vars(main))
except Exception as error:
    own_frames = error.__traceback__ and error.__traceback__.tb_next
    sys.excepthook(type(error), error.with_traceback(own_frames), own_frames)
    sys.exit(1)
