# Builds build/pcudasat, for the GPU when nvcc is found and for the CPU alone otherwise.

BUILD ?= build
CFLAGS ?= -O3 -g
NVCC ?= $(firstword $(shell command -v nvcc) $(wildcard /usr/local/cuda/bin/nvcc))

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
  -Wmissing-prototypes -Wcast-qual -Wvla -Wformat=2 -Wundef $(if $(WERROR),-Werror)
DEFINES := -I. -D_GNU_SOURCE -DHAVE_CUDA=$(if $(NVCC),1,0)
COMPILE = $(CC) -std=c11 -pthread $(DEFINES) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP
LIBRARIES := -pthread -lm

# A *_cpu.c file is compiled once for each kind of vector register (kernels/vectors.h).
VECTORS := plain $(if $(findstring x86_64,$(shell $(CC) -dumpmachine)),avx2 avx512)
FLAGS_avx2 := -mavx2 -mbmi -mbmi2 -mpopcnt
FLAGS_avx512 := $(FLAGS_avx2) -mavx512f -mavx512vl -mavx512bw -mavx512dq

SOURCES := $(wildcard kernels/*.c kernels/*/*.c src/*/*.c)
VECTOR_SOURCES := $(filter %_cpu.c,$(SOURCES))
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(VECTOR_SOURCES),$(SOURCES))) \
  $(foreach kind,$(VECTORS),$(VECTOR_SOURCES:%.c=$(BUILD)/%.$(kind).o))

ifneq ($(NVCC),)
  # Native code for the common GPUs, and PTX from which the driver compiles for all others.
  KNOWN_ARCHS := $(shell $(NVCC) --list-gpu-arch | sed 's/compute_//' | sort -n)
  CUDA_ARCHS ?= $(firstword $(KNOWN_ARCHS)) $(filter 60 70 75 80 86 89 90 100 120,$(KNOWN_ARCHS))
  GENCODE := $(foreach arch,$(sort $(CUDA_ARCHS)),-gencode arch=compute_$(arch),code=sm_$(arch)) \
    $(foreach arch,$(sort $(firstword $(CUDA_ARCHS)) $(lastword $(CUDA_ARCHS))), \
      -gencode arch=compute_$(arch),code=compute_$(arch))
  CUDA_ROOT := $(dir $(realpath $(shell command -v $(NVCC))))..
  OBJECTS += $(patsubst %.cu,$(BUILD)/%.cu.o,$(wildcard kernels/*.cu kernels/*/*.cu))
  LIBRARIES += -L$(CUDA_ROOT)/lib64 -L$(CUDA_ROOT)/lib -lcudart_static -ldl -lrt -lstdc++
endif

CLI_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard cli/*.c))
SUPPORT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*.c))

.PHONY: all test-programs clean
.SECONDARY:

all: $(BUILD)/pcudasat
test-programs: $(TEST_PROGRAMS)

$(BUILD)/libpcudasat.a: $(OBJECTS)
	$(RM) $@ && $(AR) rcs $@ $^

$(BUILD)/pcudasat: $(CLI_OBJECTS) $(BUILD)/libpcudasat.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

$(TEST_PROGRAMS): %: %.o $(SUPPORT_OBJECTS) $(BUILD)/libpcudasat.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

define vector_rule
$$(BUILD)/%.$(1).o: %.c
	@mkdir -p $$(@D)
	$$(COMPILE) -DVECTOR_KIND=$(1) $$(FLAGS_$(1)) -Wno-psabi -c $$< -o $$@
endef
$(foreach kind,$(VECTORS),$(eval $(call vector_rule,$(kind))))

$(BUILD)/%.cu.o: %.cu
	@mkdir -p $(@D)
	$(NVCC) -std=c++17 -O3 -lineinfo $(DEFINES) $(GENCODE) $(NVCCFLAGS) -Xcompiler -Wall,-Wextra \
	  $(if $(WERROR),-Werror all-warnings) -MMD -MP -c $< -o $@

clean:
	$(RM) -r $(BUILD)

-include $(patsubst %.o,%.d,$(OBJECTS) $(CLI_OBJECTS) $(SUPPORT_OBJECTS)) $(TEST_PROGRAMS:=.d)
