// The instructions that CUDA has no function for, or that nvcc would not choose.
#ifndef KERNELS_SIMT_PTX_CUH
#define KERNELS_SIMT_PTX_CUH

// A bit for each. Volatile, or a loop with registers to spare would compute it again for each use.
DEVICE_FN uint32_t lanes_below(void) {
  uint32_t lanes;
  asm volatile("mov.u32 %0, %%lanemask_lt;" : "=r"(lanes));
  return lanes;
}

// nvcc would take two instructions for a constant mask.
DEVICE_FN uint32_t ptx_blend(uint32_t mask, uint32_t a, uint32_t b) {
  asm("lop3.b32 %0, %0, %1, %2, 0xe4;" : "+r"(a) : "r"(b), "r"(mask));
  return a;
}

// A selector of 8 + i spreads the sign of byte i, which __byte_perm cannot ask for.
DEVICE_FN uint32_t ptx_negative_bytes(uint32_t bytes) {
  asm("prmt.b32 %0, %1, 0, 0xba98;" : "=r"(bytes) : "r"(bytes));
  return bytes;
}

DEVICE_FN uint32_t ptx_positive_halves(uint32_t halves) { // from sm_53 on
  asm("set.gt.u32.f16x2 %0, %1, %2;" : "=r"(halves) : "r"(halves), "r"(0));
  return halves;
}

DEVICE_FN uint32_t ptx_nanoseconds(void) {
  uint32_t nanoseconds;
  asm volatile("mov.u32 %0, %%globaltimer_lo;" : "=r"(nanoseconds));
  return nanoseconds;
}

DEVICE_FN void ptx_prefetch(const void *line) {
  asm volatile("prefetch.global.L2 [%0];" ::"l"(line));
}

#endif
