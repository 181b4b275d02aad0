load("//third_party:cc.bzl", "flagfall_binary", "flagfall_library")

MANIFEST = "//adjudicator/base:windows/program.manifest"

flagfall_library(
    name = "command",
    srcs = [
        "command.cc",
        "declared.h",
        "manual.cc",
        "suggestion.cc",
        "suggestion.h",
    ],
    hdrs = ["command.h"],
    visibility = ["//adjudicator:programs"],
    deps = [
        "//adjudicator:version",
        "//adjudicator/base",
        "//adjudicator/notation",
        "//third_party:absl",
        "//third_party:cli11",
    ],
)

flagfall_binary(
    name = "flagfall",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = [
            "command.*",
            "declared.h",
            "manual.cc",
            "suggestion.*",
        ],
    ),
    additional_linker_inputs = [MANIFEST],
    linkopts = select({
        "//third_party:cross": [],
        "//third_party:shared_libraries": [],
        "//conditions:default": ["-static"],
    }) + select({
        "//third_party:windows": ["$(location %s)" % MANIFEST],
        "//conditions:default": [],
    }),
    visibility = ["//visibility:public"],
    deps = [
        ":command",
        "//adjudicator/audit:run",
        "//adjudicator/base",
        "//adjudicator/board",
        "//adjudicator/check",
        "//adjudicator/daemon",
        "//adjudicator/engine",
        "//adjudicator/engine/bench:corpus",
        "//adjudicator/forced:tablebase",
        "//adjudicator/forced:win_search",
        "//adjudicator/formats",
        "//adjudicator/formats/pasted",
        "//adjudicator/games",
        "//adjudicator/material",
        "//adjudicator/notation",
        "//adjudicator/protocol",
        "//adjudicator/report",
        "//adjudicator/rules",
        "//adjudicator/shadow",
        "//adjudicator/verifier",
        "//adjudicator/wording",
        "//proto/flagfall/v1:audit_cc_proto",
        "//proto/flagfall/v1:bench_cc_proto",
        "//proto/flagfall/v1:commands_cc_proto",
        "//third_party:absl",
        "//third_party:rapidjson",
    ] + select({
        "//third_party:shared_libraries": [],
        "//conditions:default": ["//third_party:icu_converter_tables"],
    }),
)
