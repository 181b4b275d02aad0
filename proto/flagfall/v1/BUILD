load(":messages.bzl", "messages")

package(default_visibility = ["//visibility:public"])

filegroup(
    name = "sources",
    srcs = glob(["*.proto"]),
)

messages(name = "flagfall")

[messages(
    name = source[:-len(".proto")],
    imports = ["flagfall"],
) for source in glob(
    ["*.proto"],
    exclude = ["flagfall.proto"],
)]
