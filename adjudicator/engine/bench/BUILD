load("//third_party:cc.bzl", "flagfall_binary", "flagfall_library")

package(default_visibility = ["//adjudicator:programs"])

genrule(
    name = "corpus_literal",
    srcs = ["corpus.tsv"],
    outs = ["corpus.inc"],
    cmd = """sed -e '/^#/d' -e 's/.*/"&",/' $< >$@""",
)

flagfall_library(
    name = "corpus",
    srcs = [
        "corpus.cc",
        "corpus.inc",
    ],
    hdrs = ["corpus.h"],
    deps = [
        "//adjudicator/board",
        "//adjudicator/forced:win_search",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//third_party:absl",
    ],
)

# Needs neither protobuf nor any I/O library, so it is the program to build for another machine.
flagfall_binary(
    name = "signature",
    srcs = ["signature_main.cc"],
    deps = [":corpus"],
)
