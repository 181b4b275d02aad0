load("//third_party:cc.bzl", "flagfall_library")

genrule(
    name = "embed_report",
    srcs = glob(["report/*"]),
    outs = ["page_parts.h"],
    cmd = """
        folder=$$(dirname $(location report/page.html))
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
    name = "page_parts",
    hdrs = ["page_parts.h"],
    visibility = ["//adjudicator/audit:__subpackages__"],
)
