load("//third_party:cc.bzl", "flagfall_library")

# tools/wasm compiles this target and all that it depends on.
flagfall_library(
    name = "exports",
    srcs = [
        "exports.cc",
        "page_audit.cc",
    ],
    hdrs = [
        "exports.h",
        "page_audit.h",
    ],
    visibility = ["//tests/web:__pkg__"],
    deps = [
        "//adjudicator/audit:judge",
        "//adjudicator/capi",
        "//adjudicator/formats:decompressor",
        "//adjudicator/formats/pasted",
        "//adjudicator/games",
        "//adjudicator/notation",
        "//adjudicator/protocol",
        "//adjudicator/report",
        "@system//:absl",
    ],
)
