load("//third_party:cc.bzl", "flagfall_test")

flagfall_test(
    name = "check_test",
    srcs = glob([
        "*_test.cc",
        "*.h",
    ]),
    deps = [
        "//adjudicator/base",
        "//adjudicator/board",
        "//adjudicator/check",
        "//adjudicator/formats",
        "//adjudicator/material",
        "//adjudicator/notation",
        "//adjudicator/rules",
        "//tests/support:positions",
        "//third_party:absl",
    ],
)
