# A thin wrapper around CMake and Ninja. BUILD names the build folder; CMAKE_FLAGS configures it.
BUILD ?= build
CMAKE_FLAGS ?=
PREFIX ?= /usr/local
TOOLS := PATH="$(CURDIR)/.deps/bin:$$PATH"

.PHONY: all run install test lint format bench steady web bench-web site serve windows test-windows test-macos prince-z80 clean

all: $(BUILD)/configured
	$(TOOLS) cmake --build $(BUILD)

$(BUILD)/configured: environment.yml
	scripts/configure.sh $(BUILD) $(CMAKE_FLAGS)
	touch $@

run: $(BUILD)/configured
	$(TOOLS) cmake --build $(BUILD) --target diorama-cli
	scripts/showcase.sh $(BUILD)

install: $(BUILD)/configured
	$(TOOLS) cmake --build $(BUILD) --target installable
	$(TOOLS) cmake --install $(BUILD) --prefix "$(PREFIX)"

test: $(BUILD)/configured
	$(TOOLS) cmake --build $(BUILD) --target all tests
	$(TOOLS) scripts/test.sh $(BUILD)

lint: $(BUILD)/configured
	$(TOOLS) cmake --build $(BUILD) --target generated
	scripts/lint.sh $(BUILD) $(FILES)

format:
	git ls-files -z --cached --others --exclude-standard '*.c' '*.h' | xargs -0 clang-format -i

bench: all
	$(BUILD)/diorama-bench

steady: all
	scripts/steady.sh $(BUILD) $(MINUTES)

web: $(BUILD)/configured
	$(TOOLS) cmake --build $(BUILD) --target diorama-cli
	$(TOOLS) scripts/web.sh $(BUILD)

bench-web: all web
	$(TOOLS) scripts/bench-web.sh $(BUILD) $(SCENES)

site: web
	$(TOOLS) scripts/site.sh $(BUILD)

PORT ?= 8000
serve: site
	python3 -m http.server --bind 127.0.0.1 --directory $(BUILD)/site $(PORT)

# WINDOWS_PREFIX names a folder with SDL3 and QuickJS for MinGW.
windows: all
	$(TOOLS) scripts/windows.sh $(BUILD) "$(WINDOWS_PREFIX)"

test-windows: all
	$(TOOLS) scripts/windows.sh $(BUILD) --test

test-macos: all
	scripts/macos.sh $(BUILD)

prince-z80:
	$(TOOLS) scripts/prince-z80.sh $(BUILD)/z80

clean:
	rm -rf $(BUILD)
