# Builds build/pcudasat, for the GPU when nvcc is found and for the CPU alone otherwise.
# `make help` lists the targets and the variables.

BUILD ?= build
CFLAGS ?= -O3 -g
CXXFLAGS ?= $(CFLAGS)
NVCC ?= $(firstword $(shell command -v nvcc) $(wildcard /usr/local/cuda/bin/nvcc))
PREFIX ?= /usr/local

define HELP
Targets
  all        the program, as $(BUILD)/pcudasat (the default)
  setup      install the Debian or Ubuntu packages that are missing; may precede other targets
  run        solve a bundled formula
  test       run the test suites, or those in SUITES
  emulated   the program and some tests with an emulated GPU, in $(BUILD)/emulated
  sanitize   run those that reach the C code under ASan and UBSan, with fewer rounds
  races      run those that reach the threaded code under ThreadSanitizer, with fewer rounds
  soak       test with ten times the rounds, sanitize with all of them, lint in depth, and old-cuda
  lint       check the format and the layers, and run the static analysers
  old-cuda   compile the kernels with CUDA 12.0 from conda-forge (needs micromamba)
  fuzz       fuzz the readers of formulas, labels and options for FUZZ_SECONDS each (needs clang)
  install    install under DESTDIR and PREFIX; uninstall undoes it
  dist       write a source archive of the last commit
  clean      remove $(BUILD)
Variables
  NVCC=PATH            the CUDA compiler; empty builds for the CPU alone
  CUDA_ARCHS='80 90'   the GPUs to compile for; one is much quicker than all
  CXX=g++-11           the C++ compiler, also for nvcc, which refuses one newer than itself
  CADICAL=DIR          a built source tree, or an installation prefix, of CaDiCaL
  HAVE_LIBARCHIVE=0 HAVE_CADICAL=0 HAVE_GMP=0   leave a library out
  WERROR=1             treat warnings as errors
  CHECKED=1            keep the kernels' assertions, at the cost of their speed
  TEST_JOBS=N          suites to run at once; by default one for each core, or one beside a GPU
endef

.PHONY: all setup run test test-programs emulated sanitize races soak lint lint-quickly lint-layers \
  lint-headers kernels old-cuda fuzz install uninstall dist clean help
.SECONDARY:
.DELETE_ON_ERROR:

ifneq ($(filter setup,$(MAKECMDGOALS)),)
# Libraries are looked for as this file is read, so the goals after `setup` get a new make.

PACKAGES := gcc g++ libc6-dev libarchive-dev zlib1g-dev libcadical-dev libgmp-dev \
  bats bc parallel python3 gzip xz-utils bzip2 zstd $(EXTRA_PACKAGES)
MISSING = $(strip $(foreach package,$(PACKAGES),$(if $(findstring ok installed, \
  $(shell dpkg-query -W -f '$${Status}' $(package) 2>/dev/null)),,$(package))))
APT = $(if $(filter 0,$(shell id -u)),,sudo) env DEBIAN_FRONTEND=noninteractive apt-get -q
LATER_GOALS := $(filter-out setup,$(MAKECMDGOALS))

setup:
ifeq ($(shell command -v apt-get),)
	@echo 'No apt-get here: install what your system calls $(strip $(PACKAGES)).'
else ifneq ($(MISSING),)
	$(APT) update
	$(APT) install -y --no-install-recommends $(MISSING)
endif
	$(if $(NVCC),,@echo 'For the GPU, install CUDA: https://developer.nvidia.com/cuda-downloads')
	$(if $(LATER_GOALS),+@$(MAKE) --no-print-directory \
	  $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc)) $(LATER_GOALS))
$(LATER_GOALS): setup
	@:

else

# 1 if compiler $(1), for language $(2), finds the headers $(3) and links with $(4); otherwise 0.
found = $(shell echo 'int main(void) { return 0; }' | $(1) $(CPPFLAGS) $(3:%=-include %) \
  -x $(2) - -x none $(LDFLAGS) $(4) -o /dev/null 2>/dev/null && echo 1 || echo 0)

CADICAL_INCLUDES := $(if $(CADICAL),-isystem $(CADICAL)/src -isystem $(CADICAL)/include)
CADICAL_LIBRARY := $(if $(CADICAL),$(abspath $(firstword $(wildcard $(foreach suffix,a so, \
  $(foreach folder,build lib* lib/*-linux-*,$(CADICAL)/$(folder)/libcadical.$(suffix)))))),-lcadical)
$(if $(CADICAL_LIBRARY),,$(error there is no libcadical.a or libcadical.so in $(CADICAL)/build or lib))
ifeq ($(suffix $(CADICAL_LIBRARY)),.so)
  # Its folder may also hold the newer C++ library that it needs, both to link and to run.
  CADICAL_LIBRARY += -Wl,-rpath,$(dir $(CADICAL_LIBRARY)) \
    $(wildcard $(dir $(CADICAL_LIBRARY))libstdc++.so.6)
endif

HAVE_LIBARCHIVE := $(call found,$(CC),c,archive.h zlib.h,-larchive -lz)
HAVE_CADICAL := $(call found,$(CXX) $(CADICAL_INCLUDES),c++,ccadical.h,$(CADICAL_LIBRARY))
HAVE_GMP := $(call found,$(CC),c,gmp.h,-lgmp)
with = $(if $(filter 1,$(HAVE_$(1))),$(2),$(3))

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-qual -Wvla -Wformat=2 -Wundef \
  $(if $(WERROR),-Werror)
DEFINES := -I. -D_GNU_SOURCE -DCHECKED=$(if $(CHECKED),1,0) -DHAVE_CUDA=$(if $(NVCC),1,0) \
  $(foreach library,LIBARCHIVE CADICAL GMP,-DHAVE_$(library)=$(HAVE_$(library)))
C_OPTIONS := -std=c11 -pthread $(DEFINES) $(CPPFLAGS) $(WARNINGS) -Wstrict-prototypes \
  -Wmissing-prototypes
CXX_OPTIONS := -std=c++17 -pthread $(DEFINES) $(CADICAL_INCLUDES) $(CPPFLAGS) $(WARNINGS)
COMPILE = $(CC) $(C_OPTIONS) $(CFLAGS) -MMD -MP
LIBRARIES := $(call with,LIBARCHIVE,-larchive -lz) $(call with,GMP,-lgmp) \
  $(call with,CADICAL,$(CADICAL_LIBRARY) -lstdc++) -pthread -lm

# A *_cpu.c file is compiled once for each kind of vector register (kernels/simt/vectors.h).
VECTORS := plain $(if $(findstring x86_64,$(shell $(CC) -dumpmachine)),avx2 avx512)
FLAGS_avx2 := -mavx2 -mbmi -mbmi2 -mpopcnt
FLAGS_avx512 := $(FLAGS_avx2) -mavx512f -mavx512vl -mavx512bw -mavx512dq

SOURCES := $(wildcard base/*.c kernels/*/*.c src/*/*.c)
VECTOR_SOURCES := $(filter-out kernels/device/%,$(filter %_cpu.c,$(SOURCES)))
PLAIN_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(VECTOR_SOURCES),$(SOURCES)))
OBJECTS := $(PLAIN_OBJECTS) \
  $(foreach kind,$(VECTORS),$(VECTOR_SOURCES:%.c=$(BUILD)/%.$(kind).o)) \
  $(call with,CADICAL,$(patsubst %.cpp,$(BUILD)/%.cpp.o,$(wildcard src/*/*.cpp)))

ifneq ($(NVCC),)
  # Native code for the common GPUs, and PTX from which the driver compiles for all others.
  # The kernels need the instruction lop3, which came with sm_50.
  KNOWN_ARCHS := $(filter-out 3%,$(shell $(NVCC) --list-gpu-arch | sed 's/compute_//' | sort -n))
  CUDA_ARCHS ?= $(firstword $(KNOWN_ARCHS)) $(filter 60 70 75 80 86 89 90 100 120,$(KNOWN_ARCHS))
  GENCODE := $(foreach arch,$(sort $(CUDA_ARCHS)),-gencode arch=compute_$(arch),code=sm_$(arch)) \
    $(foreach arch,$(sort $(firstword $(CUDA_ARCHS)) $(lastword $(CUDA_ARCHS))), \
      -gencode arch=compute_$(arch),code=compute_$(arch))
  # nvcc takes the bare compiler, without a launcher such as ccache. Unless CXX is set, it chooses.
  CUDA_HOST := $(if $(filter-out default,$(origin CXX)),-ccbin $(lastword $(filter-out -%,$(CXX))))
  # A profiler wants NVCCFLAGS=-lineinfo, which crashes the ptxas of CUDA 11.8 and 12.0.
  CUDA_COMPILE = $(NVCC) $(CUDA_HOST) -std=c++17 -O3 $(filter-out -DHAVE_%,$(DEFINES)) \
    -DHAVE_CUDA=1 --default-stream per-thread \
    $(GENCODE) $(NVCCFLAGS) -Xcompiler -Wall,-Wextra $(if $(WERROR),-Werror all-warnings)
  CUDA_ROOT := $(dir $(realpath $(shell command -v $(NVCC))))..
  OBJECTS += $(patsubst %.cu,$(BUILD)/%.cu.o,$(wildcard kernels/*/*.cu))
  LIBRARIES += -L$(CUDA_ROOT)/lib64 -L$(CUDA_ROOT)/lib -lcudart_static -ldl -lrt -lstdc++
endif

CLI_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard cli/*.c))
SUPPORT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*.c))

all: $(BUILD)/pcudasat
	$(if $(NVCC),,@echo 'Built for the CPU alone: the GPU needs nvcc, of the CUDA Toolkit.')
	$(call with,LIBARCHIVE,,@echo 'Built without compressed input: needs libarchive-dev and zlib1g-dev.')
	$(call with,CADICAL,,@echo 'Built without the CDCL engine: needs libcadical-dev and g++.')
	$(call with,GMP,,@echo 'Built without --count: needs libgmp-dev.')

# Objects depend on a record of their options, which is rewritten only when those change.
$(BUILD)/host.options: OPTIONS = $(COMPILE) $(CXX) $(CXXFLAGS) $(LDFLAGS) $(LIBRARIES)
$(BUILD)/cuda.options: OPTIONS = $(CUDA_COMPILE)
$(BUILD)/%.options: ALWAYS
	@mkdir -p $(@D)
	@echo '$(subst ',,$(OPTIONS))' >$@.new && if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi
.PHONY: ALWAYS

$(BUILD)/libpcudasat.a: $(OBJECTS)
	$(RM) $@ && $(AR) rcs $@ $^

$(BUILD)/pcudasat: $(CLI_OBJECTS) $(BUILD)/libpcudasat.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

$(TEST_PROGRAMS): %: %.o $(SUPPORT_OBJECTS) $(BUILD)/libpcudasat.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

# The programs once more in $(BUILD)/emulated, with tests/emulator for their GPU. They share the
# objects of the host, unless those were built without CUDA.
EMULATED := $(BUILD)/emulated
WITH_CUDA := -UHAVE_CUDA -DHAVE_CUDA=1
EMULATED_OBJECTS := $(patsubst %.cu,$(EMULATED)/%.cu.o,$(wildcard kernels/*/*.cu)) \
  $(EMULATED)/tests/emulator/lanes.o $(filter-out %.cu.o,$(if $(NVCC),$(OBJECTS), \
    $(filter-out $(PLAIN_OBJECTS),$(OBJECTS)) $(PLAIN_OBJECTS:$(BUILD)/%=$(EMULATED)/%)))
# The lanes switch stacks behind the back of ASan, which still watches the heap.
EMULATE = $(CXX) -std=c++17 $(DEFINES) $(WITH_CUDA) -UCHECKED -DCHECKED=1 -Itests/emulator \
  -include tests/emulator/emulator.cuh -Wall $(if $(WERROR),-Werror) -Wno-unknown-pragmas \
  $(CXXFLAGS) -O2 -fno-strict-aliasing -fno-extern-tls-init --param asan-stack=0 \
  $(shell grep -qsw f16c /proc/cpuinfo && echo -mf16c) -MMD -MP -x c++
LINK_EMULATED = $(CC) $(CFLAGS) $(LDFLAGS) $^ $(filter-out -lcudart%,$(LIBRARIES)) -lstdc++ -o $@

$(EMULATED)/libpcudasat.a: $(EMULATED_OBJECTS)
	$(RM) $@ && $(AR) rcs $@ $^
$(EMULATED)/pcudasat: $(CLI_OBJECTS) $(EMULATED)/libpcudasat.a
	$(LINK_EMULATED)
$(EMULATED)/tests/%: $(BUILD)/tests/%.o $(SUPPORT_OBJECTS) $(EMULATED)/libpcudasat.a
	$(LINK_EMULATED)
$(EMULATED)/tests/emulator/faults: $(EMULATED)/tests/emulator/faults.cu.o $(EMULATED)/libpcudasat.a
	$(LINK_EMULATED)
# `circuits` with the bug of planted.sed in a copy of the rules, for the CPU and the GPU alike.
PLANTED := $(EMULATED)/planted
PLANTED_RULES := $(PLANTED)/kernels/enumerating/evolve.h
$(PLANTED_RULES): tests/emulator/planted.sed kernels/enumerating/evolve.h
	@mkdir -p $(@D)
	sed -f $^ >$@
$(PLANTED)/gpu.o: kernels/enumerating/enumerating_gpu.cu $(PLANTED_RULES) $(EMULATED)/libpcudasat.a
	$(EMULATE) -iquote $(PLANTED) -c $< -o $@
$(PLANTED)/%.o: kernels/enumerating/enumerating_cpu.c $(PLANTED_RULES) $(EMULATED)/libpcudasat.a
	$(COMPILE) -iquote $(PLANTED) -DVECTOR_KIND=$* -UCHECKED -DCHECKED=1 -O1 -c $< -o $@
$(PLANTED)/circuits: $(BUILD)/tests/circuits.o $(SUPPORT_OBJECTS) \
    $(patsubst %,$(PLANTED)/%.o,gpu $(VECTORS)) $(EMULATED)/libpcudasat.a
	$(LINK_EMULATED)

$(EMULATED)/%.cu.o: %.cu $(BUILD)/host.options
	@mkdir -p $(@D)
	$(EMULATE) -c $< -o $@
$(EMULATED)/%.o: %.c $(BUILD)/host.options
	@mkdir -p $(@D)
	$(COMPILE) $(WITH_CUDA) $(OWN_FLAGS) -c $< -o $@
$(EMULATED)/tests/emulator/lanes.o: OWN_FLAGS := -O3 -fno-sanitize=all

# The program and the soak of jobs, with mock GPUs.
MOCKED := $(BUILD)/tests/mocked $(BUILD)/tests/mocked_soak
$(BUILD)/tests/mocked: $(CLI_OBJECTS)
$(BUILD)/tests/mocked_soak: $(BUILD)/tests/soak_jobs.o
$(MOCKED): $(BUILD)/tests/mock/gpus.o $(SUPPORT_OBJECTS) $(BUILD)/libpcudasat.a
	$(CC) $(CFLAGS) $(LDFLAGS) -Wl,--wrap=device_open_gpu,--wrap=device_count_gpus $(filter %.o,$^) \
	  $(filter %.a,$^) $(LIBRARIES) -o $@

$(BUILD)/%.o: %.c $(BUILD)/host.options
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(BUILD)/%.cpp.o: %.cpp $(BUILD)/host.options
	@mkdir -p $(@D)
	$(CXX) $(CXX_OPTIONS) $(CXXFLAGS) -MMD -MP -c $< -o $@

define vector_rule
$$(BUILD)/%.$(1).o: %.c $$(BUILD)/host.options
	@mkdir -p $$(@D)
	$$(COMPILE) -DVECTOR_KIND=$(1) $$(FLAGS_$(1)) -Wno-psabi -c $$< -o $$@
endef
$(foreach kind,$(VECTORS),$(eval $(call vector_rule,$(kind))))

$(BUILD)/%.cu.o: %.cu $(BUILD)/cuda.options
	@mkdir -p $(@D)
	$(CUDA_COMPILE) -MMD -MP -c $< -o $@

run: all
	$(BUILD)/pcudasat benchmarks/example.cnf; status=$$?; [ $$status = 10 ] || [ $$status = 20 ]

SUITES ?= tests
test-programs: $(TEST_PROGRAMS) $(MOCKED)
# Suites on a GPU would take each other's memory.
TEST_JOBS ?= $(if $(wildcard /dev/nvidiactl),1,$(if $(shell command -v parallel),$(shell nproc),1))
# Only the suites named emulated* need these.
EMULATED_PROGRAMS := search count projection proof learning walk circuits psystem_count psystem_trace
emulated: $(EMULATED)/pcudasat $(EMULATED)/tests/emulator/faults $(PLANTED)/circuits \
  $(addprefix $(EMULATED)/tests/,$(EMULATED_PROGRAMS))
test: all test-programs $(if $(filter tests tests/ tests/emulated%,$(SUITES)),emulated)
	BUILD='$(abspath $(BUILD))' bats $(BATS_OPTIONS) \
	  $(if $(filter-out 1,$(TEST_JOBS)),--jobs $(TEST_JOBS) --no-parallelize-within-files) $(SUITES)

# Unless ROUNDS_PERCENT is set, this leaves out the emulated GPU and the tests tagged `long`.
UNSANITIZED_SUITES := benchmarks cluster slurm verify install building gpu_% \
  $(if $(ROUNDS_PERCENT),,emulated%)
sanitize: PERCENT = $(or $(ROUNDS_PERCENT),10)
sanitize:
	+ROUNDS_PERCENT=$(PERCENT) $(MAKE) --no-print-directory test BUILD=$(BUILD)-sanitized NVCC= \
	  CHECKED=1 CFLAGS='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all' \
	  BATS_OPTIONS='$(BATS_OPTIONS) $(if $(ROUNDS_PERCENT),,--filter-tags !long)' \
	  SUITES='$(filter-out $(UNSANITIZED_SUITES:%=tests/%.bats),$(wildcard $(SUITES:tests=tests/*.bats)))'

# The program exits without waiting for its engines, so their threads are not reported.
THREADED_SUITES := batch checkpoint count devices forecast learning lrat projection proof race \
  simplify soak split trial unpacking walk
races:
	+TSAN_OPTIONS='halt_on_error=1 report_thread_leaks=0 atexit_sleep_ms=0' ROUNDS_PERCENT=10 \
	  $(MAKE) --no-print-directory test BUILD=$(BUILD)-raced NVCC= CFLAGS='-O1 -g1 -fsanitize=thread' \
	  SUITES='$(if $(filter tests,$(SUITES)),$(THREADED_SUITES:%=tests/%.bats),$(SUITES))'

soak:
	+ROUNDS_PERCENT=1000 $(MAKE) --no-print-directory test
	+ROUNDS_PERCENT=100 $(MAKE) --no-print-directory sanitize
	+$(MAKE) --no-print-directory lint ANALYSER_NODES=225000
	+$(MAKE) --no-print-directory old-cuda

# For sm_50, the oldest GPU that the kernels run on, which later toolkits have dropped.
OLD_CUDA ?= $(abspath $(BUILD))/cuda-12.0
kernels: $(filter %.cu.o,$(OBJECTS))
old-cuda: $(OLD_CUDA)/bin/nvcc
	+$(MAKE) --no-print-directory kernels BUILD=$(BUILD)/old-cuda NVCC=$< CUDA_ARCHS=50
$(OLD_CUDA)/bin/nvcc:
	micromamba create -q -y -p $(OLD_CUDA) --override-channels -c conda-forge cuda-version=12.0 \
	  cuda-nvcc-impl cuda-cudart-dev cuda-cccl

# Each file is a goal of its own (`make tidy/cli/main.c`), so that -j spreads the slow analysis.
CODE = $(shell find base cli kernels src tests -regex '.*\.\([ch]\|inc\|cuh?\|[ch]pp\)')
MANUAL := $(wildcard man/*.[157])
SCRIPTS = .ci/run $(shell find cli tests benchmarks -name '*.sh' -o -name '*.ba[st][hs]')
lint: lint-quickly lint-layers lint-headers $(addprefix tidy/,$(filter %.c $(call with,CADICAL,%.cpp),$(CODE)))
lint-quickly:
	clang-format --dry-run --Werror $(CODE)
	shellcheck $(SCRIPTS)
	mypy --strict --cache-dir $(BUILD)/mypy $(wildcard benchmarks/*.py tests/*.py)
	mandoc -Tlint $(MANUAL)

# A folder may include only those before it.
LAYERS := base $(addprefix kernels/,simt device pool weighing probing slicing enumerating learning \
    witness walking psystem) \
  $(addprefix src/,formula cnf proof lrat count cubes circuit symmetry strategy search learning \
    trial cadical walk psystem race job) cli
lint-layers:
	@awk -v layers='$(LAYERS)' -f tests/support/layers.awk $(filter-out tests/%,$(CODE))

# Two things of one name would keep some pair of headers out of one file.
lint-headers:
	@printf '#include "%s"\n' $(sort $(filter %.h,$(filter-out tests/%,$(CODE)))) | \
	  $(CC) $(C_OPTIONS) -Werror -Wno-psabi -fsyntax-only -x c -

# A few large functions take most of the analyser's time: it follows their paths up to this limit.
ANALYSER_NODES ?= 15000
ANALYSER := -UCHECKED -DCHECKED=1 -Xclang -analyzer-config -Xclang max-nodes=$(ANALYSER_NODES)
tidy/%.c: ALWAYS
	clang-tidy --quiet $*.c -- $(C_OPTIONS) $(ANALYSER)
tidy/%.cpp: ALWAYS
	clang-tidy --quiet $*.cpp -- $(CXX_OPTIONS) $(ANALYSER)

FUZZ_SECONDS ?= 60
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard tests/fuzz/*.c)))
SEEDS_reader = tests/labelled $(wildcard ../shared/cnf/dialects)
fuzz:
	+$(MAKE) --no-print-directory $(FUZZ_TARGETS:%=fuzz/%) BUILD=$(BUILD)-fuzzed NVCC= CC=clang \
	  CXX=clang++ CHECKED=1 CFLAGS='-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
# What the fuzzer finds goes into the first folder alone.
fuzz/%: $(BUILD)/tests/fuzz/%.o $(filter-out %/main.o,$(CLI_OBJECTS)) $(SUPPORT_OBJECTS) $(BUILD)/libpcudasat.a
	mkdir -p $(BUILD)/corpus/$*
	$(CXX) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $^ $(LIBRARIES) -o $(BUILD)/tests/fuzz/$*
	$(BUILD)/tests/fuzz/$* -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=$(BUILD)/$*- $(FUZZ_OPTIONS) \
	  $(BUILD)/corpus/$* $(SEEDS_$*) $(wildcard tests/fuzz/seeds/$*)

SHIPPED_SCRIPTS := $(filter-out competition-build.sh,$(notdir $(wildcard cli/scripts/*.sh)))
# Not every shell expands the tilde in PREFIX=~/.local.
TARGET = $(DESTDIR)$(if $(filter ~/%,$(PREFIX)),$(PREFIX:~/%=$(HOME)/%),$(PREFIX))
QUOTED_TARGET = '$(subst ','\'',$(TARGET))'
installed = $(QUOTED_TARGET)/share/man/man$(subst .,,$(suffix $(1)))/$(notdir $(1))
install: all
	install -D -m 755 -t $(QUOTED_TARGET)/bin $(BUILD)/pcudasat
	$(foreach page,$(MANUAL),install -D -m 644 $(page) $(call installed,$(page)) &&) :
	install -D -m 755 -t $(QUOTED_TARGET)/share/pcudasat $(SHIPPED_SCRIPTS:%=cli/scripts/%)
uninstall:
	$(RM) $(QUOTED_TARGET)/bin/pcudasat $(foreach page,$(MANUAL),$(call installed,$(page))) \
	  $(addprefix $(QUOTED_TARGET)/share/pcudasat/,$(SHIPPED_SCRIPTS))
	[ ! -d $(QUOTED_TARGET)/share/pcudasat ] || \
	  rmdir --ignore-fail-on-non-empty $(QUOTED_TARGET)/share/pcudasat

RELEASE = pcudasat-$(shell sed -n 's/.* VERSION "\(.*\)"/\1/p' cli/version.h)
dist:
	@mkdir -p $(BUILD)
	git archive --prefix=$(RELEASE)/ -o $(BUILD)/$(RELEASE).tar.gz HEAD

clean:
	$(RM) -r $(BUILD)

help:
	@: $(info $(HELP))

-include $(patsubst %.o,%.d,$(OBJECTS) $(CLI_OBJECTS) $(SUPPORT_OBJECTS) $(EMULATED_OBJECTS)) \
  $(TEST_PROGRAMS:=.d)

endif
