"""Runs a script, then writes its peak memory in kilobytes to descriptor 3."""
import os
import resource
import runpy
import sys

del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
os.write(3, b"%d" % (peak // 1024 if sys.platform == "darwin" else peak))
