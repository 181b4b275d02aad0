load("//third_party:cc.bzl", "flagfall_test")

flagfall_test(
    name = "audit_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    data = ["//tests/data"],
    deps = [
        "//adjudicator/audit:judge",
        "//adjudicator/audit:run",
        "//adjudicator/base",
        "//adjudicator/formats",
        "//adjudicator/games",
        "//adjudicator/protocol",
        "//adjudicator/report",
        "//tests/formats:packing",
        "//tests/support:positions",
        "//tests/support:random_positions",
        "//third_party:absl",
    ],
)
