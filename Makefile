VERSION := 0.1.0
BUILD ?= build/release
PROGRAM ?= kinrender
CFLAGS ?= -O2 -g

PACKAGES := cairo libpng zlib freetype2 fontconfig
ISAL ?= $(shell pkg-config --exists libisal && echo yes || echo no)
ifeq ($(ISAL),yes)
PACKAGES += libisal
DEFINES += -DKINRENDER_ISAL
endif

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings
DEFINES += -D_XOPEN_SOURCE=700 -DKINRENDER_VERSION='"$(VERSION)"'
INCLUDES := -Isrc $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)))
# These come after the user's CFLAGS: poses are bit-identical only with plain IEEE arithmetic.
EXACT := -std=c11 -fno-fast-math -ffp-contract=off -fno-math-errno
COMPILE = $(CC) $(CPPFLAGS) $(DEFINES) $(INCLUDES) $(WARNINGS) $(CFLAGS) $(EXACT) -pthread
LIBRARIES := $(shell pkg-config --libs $(PACKAGES)) -lm -pthread

SOURCES := $(filter-out src/cli/main.c,$(wildcard src/*/*.c))
CREATURES := $(sort $(wildcard src/creatures/*.txt))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/creatures.o
SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/*_test.c))

.PHONY: all test clean
.SECONDARY:
all: $(PROGRAM)

$(PROGRAM): $(BUILD)/src/cli/main.o $(BUILD)/libkinrender.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

$(BUILD)/libkinrender.a: $(OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/libsupport.a: $(SUPPORT)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(COMPILE) $(if $(filter tests/%,$<),-Itests) -MMD -MP -c -o $@ $<

$(BUILD)/creatures.c: src/creatures/embed.sh $(CREATURES)
	@mkdir -p $(@D)
	@sh $^ > $@

$(BUILD)/creatures.o: $(BUILD)/creatures.c
	@$(COMPILE) -c -o $@ $<

$(BUILD)/tests/%_test: $(BUILD)/tests/%_test.o $(BUILD)/libsupport.a $(BUILD)/libkinrender.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES) -lcmocka

test: $(PROGRAM) $(TESTS)
	@set -e; for test in $(TESTS); do KINRENDER=$(abspath $(PROGRAM)) $$test; done

clean:
	rm -rf build $(PROGRAM)

-include $(wildcard $(BUILD)/*/*/*.d)
