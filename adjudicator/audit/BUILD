load("//third_party:cc.bzl", "flagfall_library")

package(default_visibility = ["//adjudicator:above_audit"])

# The part that knows nothing of protobuf or files.
JUDGEMENT = [
    "judgement.*",
    "lichess_history.*",
]

flagfall_library(
    name = "judgement",
    srcs = [
        "judgement.cc",
        "lichess_history.cc",
    ],
    hdrs = [
        "judgement.h",
        "lichess_history.h",
    ],
    deps = [
        "//adjudicator/archive",
        "//adjudicator/board",
        "//adjudicator/prover",
        "//adjudicator/rules",
        "//adjudicator/rules:lichess_questions",
        "@system//:absl",
    ],
)

genrule(
    name = "page_parts",
    srcs = glob(["page/*"]),
    outs = ["page_parts.h"],
    cmd = """
        folder=$$(dirname $(location page/page.html))
        embed() { echo "inline constexpr char $$1[] = R\\"page($$(cd $$folder && cat $${@:2})"; echo ')page";'; }
        {
          echo '#pragma once'
          embed kPageHtml page.html
          embed kPageCss page.css
          embed kPageJs dom.js board.js chart.js report.js
        } >$@
    """,
)

flagfall_library(
    name = "audit",
    srcs = glob(
        ["*.cc"],
        exclude = JUDGEMENT,
    ) + ["page_parts.h"],
    hdrs = glob(
        ["*.h"],
        exclude = JUDGEMENT,
    ),
    deps = [
        ":judgement",
        "//adjudicator/archive",
        "//adjudicator/board",
        "//adjudicator/daemon:convert",
        "//adjudicator/daemon:descriptor",
        "//adjudicator/notation",
        "//adjudicator/prover",
        "//adjudicator/rules",
        "//proto/flagfall/v1:audit_cc_proto",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
