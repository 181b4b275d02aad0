load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//third_party:cc.bzl", "flagfall_library")

package(default_visibility = ["//visibility:public"])

exports_files(["flagfall.h"])

flagfall_library(
    name = "capi",
    srcs = [
        "flagfall.cc",
        "fork_guard.h",
        "options.cc",
        "options.h",
        "verdicts.cc",
        "verdicts.h",
    ],
    hdrs = ["flagfall.h"],
    deps = [
        "//adjudicator:version",
        "//adjudicator/base:fork",
        "//adjudicator/base:status",
        "//adjudicator/engine",
        "//adjudicator/notation",
        "//adjudicator/protocol",
        "//adjudicator/rules",
        "//proto/flagfall/v1:library_cc_proto",
        "//third_party:absl",
    ],
    alwayslink = True,
)

genrule(
    name = "windows_exports",
    srcs = ["flagfall.h"],
    outs = ["flagfall.def"],
    cmd = r"(echo LIBRARY flagfall.dll EXPORTS && sed -nE 's/^[a-z].*[ *](flagfall_\w+)\(.*/\1/p' $<) >$@",
)

# It has this name whatever the system, and holds its own protobuf and Abseil, so it loads beside any
# others. Debian's archives of them cannot go into a shared library, so they are compiled from source.
# The second form links the system's shared libraries, for systems without Debian's sources.
[cc_binary(
    name = name,
    additional_linker_inputs = [
        "exports.map",
        "flagfall.def",
    ],
    features = ["-supports_start_end_lib"],
    linkopts = select({
        "//third_party:macos": ["-Wl,-install_name,@rpath/libflagfall.0.dylib"],
        "//third_party:windows": ["$(location flagfall.def)"],
        "//conditions:default": [
            "-Wl,-soname,libflagfall.so.0",
            "-Wl,--version-script=$(location exports.map)",
            "-Wl,--no-undefined",
            "-Wl,--as-needed",
        ],
    }) + select({
        "//third_party:cross": [],
        # gold would leave private thread-local names in the table of dynamic symbols.
        "//conditions:default": ["-fuse-ld=bfd"],
    }),
    linkshared = True,
    tags = ["manual"],
    deps = [":capi"] + libraries,
) for name, libraries in [
    (
        "libflagfall.so",
        [
            "@flagfall_sources//:absl",
            "@flagfall_sources//:protobuf",
        ],
    ),
    ("system/libflagfall.so", []),
]]
