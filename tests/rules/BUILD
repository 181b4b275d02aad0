load("//third_party:cc.bzl", "flagfall_test")

flagfall_test(
    name = "rules_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        "//adjudicator/board",
        "//adjudicator/notation",
        "//adjudicator/rules",
        "//adjudicator/rules:lichess_questions",
        "//tests/support:positions",
        "@system//:absl",
    ],
)
