# The program and its library. Each BUILD folder holds the objects of one set of flags.
BUILD ?= build/release
PROGRAM ?= $(if $(filter build/release,$(BUILD)),kinrender,$(BUILD)/kinrender)
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

quoted = '$(subst ','\'',$1)'
need = CC=$(call quoted,$(CC)) PKG_CONFIG=$(call quoted,$(PKG_CONFIG)) sh mk/deps.sh check $1
WITH_PROGRAM = KINRENDER=$(call quoted,$(abspath $(PROGRAM)))

PACKAGES := cairo libpng zlib freetype2 fontconfig raqm jansson expat assimp libjpeg libmicrohttpd
DEFINES := -D_XOPEN_SOURCE=700 -DKINRENDER_VERSION='"$(VERSION)"'
ifndef ISAL
ISAL := $(shell $(PKG_CONFIG) --exists libisal 2>/dev/null && echo yes || echo no)
endif
ifeq ($(ISAL),yes)
PACKAGES += libisal
DEFINES += -DKINRENDER_ISAL
endif
INCLUDES := -Isrc $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES) 2>/dev/null))
LIBRARIES := $(shell $(PKG_CONFIG) --libs $(PACKAGES) 2>/dev/null) -lmeshoptimizer -lm

# Under _XOPEN_SOURCE, macOS hides all that is not POSIX, such as the count of processors and the
# terminal's size. Its iconv is a library of its own.
ifeq ($(shell uname -s),Darwin)
DEFINES += -D_DARWIN_C_SOURCE
LIBRARIES += -liconv
endif

# meshoptimizer has no pkg-config file, and Homebrew's llvm is keg-only, so not on the PATH.
BREW := $(shell brew --prefix 2>/dev/null)
ifneq ($(BREW),)
INCLUDES += -isystem $(BREW)/include
LIBRARIES += -L$(BREW)/lib
export PATH := $(PATH):$(BREW)/opt/llvm/bin
endif

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Werror=switch -Wwrite-strings

# Poses are bit-identical only with plain IEEE arithmetic. EXACT follows the user's flags, and those
# that it cannot undo are dropped: they also link start-up code that flushes tiny numbers to zero.
INEXACT := -ffast-math -funsafe-math-optimizations -fassociative-math -freciprocal-math \
	-ffinite-math-only -fno-signed-zeros -ffp-model=fast -mfpmath=387
without_inexact = $(patsubst -Ofast,-O3,$(filter-out $(INEXACT),$1))
EXACT := -std=c11 -fno-fast-math -ffp-contract=off -fno-math-errno
ifneq ($(filter i386-% i486-% i586-% i686-%,$(shell $(CC) -dumpmachine 2>/dev/null)),)
EXACT += -msse2 -mfpmath=sse
endif

# gcc 12's vectoriser fuses a multiply with an add even under -ffp-contract=off.
ifneq ($(shell $(CC) $(CFLAGS) -dM -E -x c /dev/null 2>/dev/null | grep __FP_FAST_FMA),)
EXACT += -fno-tree-vectorize -fno-tree-slp-vectorize
endif

COMPILE = $(CC) $(CPPFLAGS) $(DEFINES) $(INCLUDES) $(WARNINGS) $(call without_inexact,$(CFLAGS)) \
	$(EXACT) -pthread
LINK = $(CC) $(call without_inexact,$(CFLAGS) $(LDFLAGS)) $(EXACT) -pthread

# The files under some folders, at any depth, whose names fit a pattern.
files_under = $(sort $(shell find $1 -name '$2' 2>/dev/null))

SOURCES := $(filter-out src/cli/main.c,$(call files_under,src,*.c))
CREATURES := $(sort $(wildcard src/creatures/*.txt))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/creatures.o

.PHONY: all FORCE
.SECONDARY:
.DELETE_ON_ERROR:
.SUFFIXES:
all: $(PROGRAM)

# Writes a text to the target only if it differs, so that what depends on it is then remade.
record = mkdir -p $(@D); echo $(call quoted,$1) | cmp -s - $@ || { $2 echo $(call quoted,$1) > $@; }

NO_ISAL_NOTE := echo "note: building without ISA-L: PNGs are written more slowly, with zlib" >&2;

# `make CFLAGS=...; sudo make install` installs what was built, and does not build it again.
GIVEN := $(filter command environment,$(foreach name,CC CPPFLAGS CFLAGS LDFLAGS ISAL,$(origin $(name))))
$(BUILD)/flags: $(if $(GIVEN)$(filter-out install,$(or $(MAKECMDGOALS),all)),FORCE)
	@$(call need,build)
	@$(call record,$(COMPILE) $(LDFLAGS) $(LIBRARIES),$(if $(filter yes,$(ISAL)),,$(NO_ISAL_NOTE)))

$(BUILD)/members: FORCE
	@$(call record,$(SOURCES) $(CREATURES))

$(PROGRAM): $(BUILD)/src/cli/main.o $(BUILD)/libkinrender.a
	@echo "link $@"
	@$(LINK) -o $@ $^ $(LIBRARIES) $(LDLIBS)

$(BUILD)/libkinrender.a: $(OBJECTS) $(BUILD)/members
	@rm -f $@
	@$(AR) qcs $@ $(OBJECTS)

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(COMPILE) $(if $(filter tests/%,$<),-Itests $(TEST_FLAGS)) -MMD -MP -c -o $@ $<

$(BUILD)/creatures.c: src/creatures/embed.sh $(CREATURES) $(BUILD)/members
	@sh src/creatures/embed.sh $(CREATURES) > $@

$(BUILD)/creatures.o: $(BUILD)/creatures.c $(BUILD)/flags
	@$(COMPILE) -MMD -MP -c -o $@ $<

-include $(wildcard $(BUILD)/*.d) $(call files_under,$(BUILD)/src $(BUILD)/tests,*.d)
