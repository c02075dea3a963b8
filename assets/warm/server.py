"""Runs a script once for each line on standard input, each time in a fork of this interpreter.

The arguments are the script's file name, and then the standard modules to import in advance.
The protocol is described in src/judge/run/warm.rs.
"""
import _signal
import atexit
import gc
import os
import sys

# Ends a run that hangs even if ttwo has been killed.
ORPHAN_TIMEOUT_SECONDS = 5


def serve(script_name):
    """Returns the script's code in each forked child, and exits in the server."""
    code = None
    os.write(1, b"ok\n")
    while os.read(0, 1):
        if code is None:
            with open(script_name, "rb") as script:
                code = compile(script.read(), script_name, "exec", dont_inherit=True)
        child_id = os.fork()
        if child_id == 0:
            return code
        os.write(1, b"ok\n" if os.waitpid(child_id, 0)[1] == 0 else b"failed\n")
    os._exit(0)


def redirect_standard_streams():
    write_flags = os.O_WRONLY | os.O_CREAT
    streams = [("ttwo.in", os.O_RDONLY), (".stdout", write_flags), (".stderr", write_flags)]
    for target, (file_name, flags) in enumerate(streams):
        descriptor = os.open(file_name, flags, 0o600)
        os.dup2(descriptor, target)
        os.close(descriptor)


def run_script(code, script_name):
    """Runs code as __main__ and exits, flushing what a normal exit would flush.

    A normal exit also frees every module, which takes longer than most solutions do. After an
    uncaught exception or a failure status, the interpreter exits normally.
    """
    module = type(sys)("__main__")
    module.__file__ = os.path.abspath(script_name)
    module.__builtins__ = __builtins__
    sys.modules["__main__"] = module
    try:
        exec(code, vars(module))
    except SystemExit as exit_request:
        if exit_request.code not in (None, 0):
            raise
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    vars(module).clear()
    gc.collect()
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        if not stream.closed:
            stream.flush()
    os._exit(0)


def main():
    script_name, *module_names = sys.argv[1:]
    sys.argv = [script_name]
    sys.path[0] = os.getcwd()
    for module_name in module_names:
        __import__(module_name)
    # Collections in a child then skip the server's objects.
    gc.freeze()
    code = serve(script_name)

    _signal.alarm(ORPHAN_TIMEOUT_SECONDS)
    redirect_standard_streams()
    run_script(code, script_name)


main()
