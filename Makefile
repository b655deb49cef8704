# A thin front for the CMake presets. CMAKE_FLAGS passes options through.
CTEST = ctest --test-dir build --output-on-failure --no-tests=error --parallel $(shell nproc)

.PHONY: all demo test test-full tests lint format clean configure

all: configure
	cmake --build build --target adit

demo: all
	build/adit demo

test: tests
	$(CTEST) --exclude-regex Slow

test-full: tests
	$(CTEST)

tests:
	@scripts/install-packages build test
	cmake --preset release -DADIT_TESTS=ON $(CMAKE_FLAGS)
	cmake --build build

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
