"""hog_gpu.py MEBIBYTES COMMAND...: runs a command while only so much of GPU 0's memory is free."""

import ctypes
import subprocess
import sys
from ctypes import byref, c_size_t, c_uint64, c_void_p

cuda = ctypes.CDLL("libcuda.so.1")
context, free, total, piece = c_void_p(), c_size_t(), c_size_t(), 1 << 36
assert cuda.cuInit(0) == 0
assert cuda.cuDevicePrimaryCtxRetain(byref(context), 0) == 0
assert cuda.cuCtxSetCurrent(context) == 0
while piece >= 2 << 20:
    assert cuda.cuMemGetInfo_v2(byref(free), byref(total)) == 0
    spare = free.value - (int(sys.argv[1]) << 20)
    if spare < piece or cuda.cuMemAlloc_v2(byref(c_uint64()), c_size_t(piece)) != 0:
        piece //= 2
sys.exit(subprocess.call(sys.argv[2:]))
