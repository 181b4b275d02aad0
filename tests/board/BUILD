load("//third_party:cc.bzl", "flagfall_test")

flagfall_test(
    name = "board_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//adjudicator/board",
        "//adjudicator/notation",
        "//tests/support:positions",
        "//tests/support:random_positions",
    ],
)
