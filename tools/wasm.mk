# The compiling for tools/wasm, which runs it in a folder with these parts:
#   src/        a copy of the product's sources    units/    a file that joins each of its folders
#   libraries/  Abseil and protobuf                include/  RapidJSON

CXXFLAGS := -std=c++20 -O2 -DNDEBUG -Isrc -Igenerated -Ilibraries -isystem include \
	-isystem libraries/abseil -isystem libraries/protobuf/src

library_objects := objects/$(notdir $(realpath libraries))
libraries := $(patsubst libraries/units/%.cc,$(library_objects)/%.o,$(wildcard libraries/units/*.cc))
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

objects/%.o: units/%.cc
	@mkdir -p $(@D)
	em++ $(CXXFLAGS) -MMD -MP -c $< -o $@

.DELETE_ON_ERROR:
-include $(product:.o=.d)
