load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//third_party:cc.bzl", "flagfall_library")

flagfall_library(
    name = "exports",
    srcs = [
        "exports.cc",
        "page_audit.cc",
    ],
    hdrs = ["page_audit.h"],
    deps = [
        "//adjudicator/audit:judge",
        "//adjudicator/base:status",
        "//adjudicator/capi",
        "//adjudicator/formats:decompressor",
        "//adjudicator/formats/pasted",
        "//adjudicator/games",
        "//adjudicator/notation",
        "//adjudicator/protocol",
        "//adjudicator/report",
        "//third_party:absl",
    ],
    alwayslink = True,
)

genrule(
    name = "exported_functions",
    srcs = ["//tools/clients:typescript/src/wasm-module.d.ts"],
    outs = ["exports.txt"],
    cmd = r"grep -oE '^  _\w+' $< | tr -d ' ' >$@",
)

# With --config=wasm. Built for the web alone, the script imports nothing, and so suits Node and every
# bundler too.
cc_binary(
    name = "module.tar",
    additional_linker_inputs = ["exports.txt"],
    linkopts = [
        "--no-entry",
        "-sEXPORTED_FUNCTIONS=@$(location exports.txt)",
        "-sEXPORTED_RUNTIME_METHODS=UTF8ToString,stringToNewUTF8,HEAPU8",
        "-sMODULARIZE",
        "-sEXPORT_NAME=createModule",
        "-sENVIRONMENT=web,worker",
        "-sFILESYSTEM=0",
        "-sINCOMING_MODULE_JS_API=wasmBinary,instantiateWasm",
        "-sDYNAMIC_EXECUTION=0",
        "-sALLOW_MEMORY_GROWTH",
        "-sSTACK_SIZE=4MB",
        "-sINITIAL_HEAP=4MB",
        "-sAUTO_NATIVE_LIBRARIES=0",
        "-Wl,--stack-first",
        "-Wno-version-check",
    ],
    tags = ["manual"],
    deps = [":exports"],
)
