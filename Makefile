# A thin front for the CMake presets. CMAKE_FLAGS passes options through.
CTEST = ctest --test-dir build --output-on-failure --no-tests=error --parallel $(shell nproc)

THREADED = core algo cpu judge lib sensors engine net pool server miner api jsonl cli
SANITIZED_thread = $(THREADED)
SANITIZED_address = $(THREADED) hash config fuzzers
FUZZ_SECONDS = 300

.PHONY: all demo bench test test-full test-slow tests test-kernels test-consumers package test-packages package-windows \
	test-windows test-arm test-reproducible other-builds benchmark sanitize sanitize-address sanitize-thread fuzz lint \
	format clean configure

all: configure
	cmake --build build --target adit

demo: all
	build/adit demo

bench: all
	@scripts/install-packages bench
	python3 tools/bench_table.py $(BENCH_FLAGS)

test: tests
	$(CTEST) --exclude-regex Slow

test-full: test test-slow

test-slow: tests
	@scripts/install-packages test-full
	$(CTEST) --tests-regex Slow

tests:
	@scripts/install-packages build test
	cmake --preset release -DADIT_TESTS=ON $(CMAKE_FLAGS)
	cmake --build build

test-kernels: tests
	@scripts/install-packages kernels
	scripts/test-kernels

test-consumers: configure
	@scripts/install-packages consumers
	cmake --build build --target adit adit_shared adit_static
	scripts/test-consumers

package:
	@scripts/install-packages package
	scripts/package

test-packages: package
	@scripts/install-packages package-test
	scripts/test-packages

package-windows:
	@scripts/install-packages package package-windows
	scripts/package-windows

test-windows: package-windows
	@scripts/install-packages windows-test
	scripts/test-windows

test-arm:
	@scripts/install-packages arm-test
	scripts/test-arm

# What the checks of the packages, of other platforms and of the sanitizers would build first.
other-builds: package package-windows build-sanitize-address build-sanitize-thread
	@scripts/install-packages arm-test
	scripts/build-preset arm adit adit_shared

test-reproducible: package package-windows
	scripts/test-reproducible

benchmark:
	@scripts/install-packages build test bench
	cmake --preset release -DADIT_TESTS=ON $(CMAKE_FLAGS)
	cmake --build build --target adit adit_benchmarks
	build/adit_benchmarks
	python3 tools/bench_bridge.py

sanitize: sanitize-address sanitize-thread

build-sanitize-%:
	@scripts/install-packages build test
	cmake --preset sanitize-$* $(CMAKE_FLAGS)
	cmake --build build/sanitize-$* --target $(SANITIZED_$*:%=%_tests)

sanitize-address sanitize-thread: sanitize-%: build-sanitize-%
	@# The sanitizers cannot load the machine's OpenCL drivers. With these options, a trap prints its stack.
	ASAN_OPTIONS=handle_sigill=1:handle_sigtrap=1 OCL_ICD_VENDORS=/nonexistent \
		$(CTEST:build=build/$@) --exclude-regex Slow --label-regex '^($(subst $() ,|,$(SANITIZED_$*)))$$'

fuzz:
	@scripts/install-packages build test fuzz
	cmake --preset fuzz -DADIT_FUZZ_SECONDS=$(FUZZ_SECONDS) $(CMAKE_FLAGS)
	cmake --build build/fuzz --target fuzz

lint:
	@scripts/install-packages build test lint
	cmake --preset release -DADIT_TESTS=ON $(CMAKE_FLAGS)
	scripts/lint

format:
	@scripts/install-packages lint
	scripts/lint --format

configure:
	@scripts/install-packages build
	@test -f build/build.ninja || cmake --preset release -DADIT_TESTS=OFF $(CMAKE_FLAGS)

clean:
	rm -rf build
