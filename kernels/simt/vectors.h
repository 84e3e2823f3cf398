// The CPU's vector registers. Each *_cpu.c file is compiled once for every kind, and the widest
// kind that the processor has is chosen at run time.
#ifndef KERNELS_SIMT_VECTORS_H
#define KERNELS_SIMT_VECTORS_H

#include "base/names.h"

#define VECTOR_KINDS(X)     \
  X(VECTORS_PLAIN, "plain") \
  X(VECTORS_AVX2, "AVX2")   \
  X(VECTORS_AVX512, "AVX-512")
typedef enum Vectors { VECTOR_KINDS(AS_CONSTANT) } Vectors;

#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

#ifndef VECTOR_KIND
#define VECTOR_KIND plain
#endif

// A *_cpu.c file exports VECTOR_NAME(name); its header declares every kind with DECLARE_VECTORS.
#define VECTOR_JOIN_EXPANDED(name, kind) name##_##kind
#define VECTOR_JOIN(name, kind) VECTOR_JOIN_EXPANDED(name, kind)
#define VECTOR_NAME(name) VECTOR_JOIN(name, VECTOR_KIND)
#define DECLARE_VECTORS(type, name) extern type name##_plain, name##_avx2, name##_avx512

#ifdef __x86_64__
#define PICK_VECTORS(vectors, name)             \
  ((vectors) == VECTORS_AVX512 ? &name##_avx512 \
   : (vectors) == VECTORS_AVX2 ? &name##_avx2   \
                               : &name##_plain)
#else
#define PICK_VECTORS(vectors, name) (&name##_plain)
#endif

#endif
