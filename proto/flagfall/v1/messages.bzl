"""The targets for one .proto file."""

load("@rules_cc//cc:defs.bzl", "cc_proto_library")

def messages(name, deps = []):
    """Declares NAME_proto and NAME_cc_proto for NAME.proto."""

    # buildifier: disable=native-proto
    native.proto_library(name = name + "_proto", srcs = [name + ".proto"], deps = deps)
    cc_proto_library(name = name + "_cc_proto", deps = [":" + name + "_proto"])
