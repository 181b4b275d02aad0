load("//third_party:cc.bzl", "flagfall_test")

flagfall_test(
    name = "audit_test",
    srcs = [
        "judgement_test.cc",
        "runs_test.cc",
    ],
    data = ["//tests/data"],
    deps = [
        "//adjudicator/audit",
        "//adjudicator/formats",
        "//adjudicator/games",
        "//tests/formats:packing",
        "//tests/support:positions",
        "@system//:absl",
    ],
)
