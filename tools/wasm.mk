# The compiling for tools/wasm, which runs it in a folder with these parts:
#   src/        a copy of the product's sources    units/    a file that joins each of its folders
#   libraries/  the libraries' sources             include/  RapidJSON

CXXFLAGS := -std=c++20 -O2 -DNDEBUG -Isrc -Igenerated -Ilibraries -isystem include \
	-isystem libraries/abseil -isystem libraries/protobuf/src \
	-isystem libraries/libzstd/lib -isystem libraries/zlib -isystem libraries/bzip2

library_objects := objects/$(notdir $(realpath libraries))
libraries := $(patsubst libraries/units/%.cc,$(library_objects)/%.o,$(wildcard libraries/units/*.cc))
decompressors := $(patsubst libraries/%.c,$(library_objects)/%.o,$(wildcard \
	libraries/libzstd/lib/common/*.c libraries/libzstd/lib/decompress/*.c \
	$(addprefix libraries/zlib/,adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c) \
	$(addprefix libraries/bzip2/,blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c)))
libraries += $(decompressors)
product := $(patsubst units/%.cc,objects/%.o,$(wildcard units/*.cc))

# Built for the web alone, the script imports nothing, and so suits Node and every bundler too.
module.js: $(libraries) $(product) exports.txt wasm.mk
	em++ -O2 $(product) $(libraries) -o $@ --no-entry -sEXPORTED_FUNCTIONS=@exports.txt \
		-sEXPORTED_RUNTIME_METHODS=UTF8ToString,stringToNewUTF8,HEAPU8 \
		-sMODULARIZE -sEXPORT_NAME=createModule -sENVIRONMENT=web,worker -sFILESYSTEM=0 \
		-sINCOMING_MODULE_JS_API=wasmBinary,instantiateWasm -sDYNAMIC_EXECUTION=0 \
		-sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sINITIAL_HEAP=4MB -sAUTO_NATIVE_LIBRARIES=0 \
		-Wl,--stack-first -Wno-version-check

$(library_objects)/%.o: libraries/units/%.cc
	@mkdir -p $(@D)
	em++ $(CXXFLAGS) -w -c $< -o $@

$(library_objects)/%.o: libraries/%.c
	@mkdir -p $(@D)
	emcc -O2 -w -c $< -o $@

objects/%.o: units/%.cc
	@mkdir -p $(@D)
	em++ $(CXXFLAGS) -MMD -MP -c $< -o $@

.DELETE_ON_ERROR:
-include $(product:.o=.d)
