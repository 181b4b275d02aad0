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
        "//adjudicator/engine",
        "//adjudicator/notation",
        "//adjudicator/protocol",
        "//adjudicator/rules",
        "//proto/flagfall/v1:library_cc_proto",
        "@system//:absl",
    ],
    alwayslink = True,
)

# libflagfall.so holds its own protobuf and Abseil, so it loads beside any others. Debian's archives
# of them cannot go into a shared library, so they are compiled from Debian's sources. The second
# form links the system's shared libraries, for systems without those sources.
[cc_binary(
    name = name,
    additional_linker_inputs = ["exports.map"],
    # gold would leave private thread-local names in the table of dynamic symbols.
    features = ["-supports_start_end_lib"],
    linkopts = [
        "-fuse-ld=bfd",
        "-Wl,-soname,libflagfall.so.0",
        "-Wl,--version-script=$(location exports.map)",
        "-Wl,--no-undefined",
        "-Wl,--as-needed",
    ],
    linkshared = True,
    tags = ["manual"],
    deps = [":capi"] + libraries,
) for name, libraries in [
    (
        "libflagfall.so",
        ["@library_sources//:library_sources"],
    ),
    ("system/libflagfall.so", []),
]]
