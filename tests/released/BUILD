load("//third_party:cc.bzl", "flagfall_test")

flagfall_test(
    name = "protocol_test",
    srcs = ["protocol_test.cc"],
    data = glob(["*/protocol.desc"]),
    tags = ["no_sanitizer"],
    deps = [
        "//proto/flagfall/v1:audit_cc_proto",
        "//proto/flagfall/v1:bench_cc_proto",
        "//proto/flagfall/v1:commands_cc_proto",
        "//proto/flagfall/v1:flagfall_cc_proto",
        "//proto/flagfall/v1:library_cc_proto",
        "//proto/flagfall/v1:shadow_cc_proto",
        "//third_party:protobuf",
    ],
)

sh_test(
    name = "stored_files_test",
    srcs = ["stored_files_test.sh"],
    args = ["$(location //adjudicator/cli:flagfall)"],
    data = glob(["0.*/*"]) + ["//adjudicator/cli:flagfall"],
    tags = ["no_sanitizer"],
)
