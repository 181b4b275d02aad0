load("//third_party:cc.bzl", "flagfall_test")

flagfall_test(
    name = "notation_test",
    srcs = glob(["*.cc"]),
    deps = [
        "//adjudicator/board",
        "//adjudicator/notation",
        "//tests/support:positions",
        "//tests/support:random_positions",
    ],
)
