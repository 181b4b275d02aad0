// The .proto files only ever gain. Each release's folder holds them as `protoc -o` writes them.
#include <google/protobuf/descriptor.h>
#include <google/protobuf/descriptor.pb.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "proto/flagfall/v1/audit.pb.h"

namespace flagfall {
namespace {

namespace protobuf = google::protobuf;

// Describes each thing that `before` has, and `now` lacks or has changed.
class Losses {
 public:
  Losses(const protobuf::FileDescriptorProto& before, const protobuf::FileDescriptor& file) {
    protobuf::FileDescriptorProto now;
    file.CopyTo(&now);
    file.CopyJsonNameTo(&now);
    if (before.options().DebugString() != now.options().DebugString())
      found.emplace_back("options");
    Compare(before.message_type(), now.message_type());
    Compare(before.enum_type(), now.enum_type());
  }

  std::vector<std::string> found;

 private:
  template <typename Part>
  void Compare(const protobuf::RepeatedPtrField<Part>& before,
               const protobuf::RepeatedPtrField<Part>& now) {
    for (const Part& old : before) {
      const auto same = std::find_if(now.begin(), now.end(),
                                     [&](const Part& part) { return part.name() == old.name(); });
      if (same == now.end()) {
        found.push_back(old.name());
      } else {
        CompareOne(old, *same);
      }
    }
  }

  void CompareOne(const protobuf::DescriptorProto& before, const protobuf::DescriptorProto& now) {
    Compare(before.field(), now.field());
    Compare(before.nested_type(), now.nested_type());
    Compare(before.enum_type(), now.enum_type());
  }
  void CompareOne(const protobuf::EnumDescriptorProto& before,
                  const protobuf::EnumDescriptorProto& now) {
    Compare(before.value(), now.value());
  }
  void CompareOne(const protobuf::EnumValueDescriptorProto& before,
                  const protobuf::EnumValueDescriptorProto& now) {
    if (before.number() != now.number()) found.push_back(before.name());
  }
  void CompareOne(protobuf::FieldDescriptorProto before, protobuf::FieldDescriptorProto now) {
    // Each optional field has a oneof of its own, and a new one moves those after it.
    if (before.proto3_optional()) before.clear_oneof_index();
    if (now.proto3_optional()) now.clear_oneof_index();
    if (before.DebugString() != now.DebugString()) found.push_back(before.name());
  }
};

TEST(ReleasedProtocol, KeepsEveryMessageFieldAndValue) {
  const protobuf::DescriptorPool& pool = *v1::Finding::descriptor()->file()->pool();
  int files = 0;
  for (const auto& release : std::filesystem::directory_iterator("tests/released")) {
    std::ifstream bytes(release.path() / "protocol.desc", std::ios::binary);
    if (!bytes) continue;
    protobuf::FileDescriptorSet released;
    ASSERT_TRUE(released.ParseFromIstream(&bytes));
    for (const protobuf::FileDescriptorProto& before : released.file()) {
      const protobuf::FileDescriptor* now = pool.FindFileByName(before.name());
      ASSERT_NE(now, nullptr) << before.name();
      EXPECT_EQ(Losses(before, *now).found, std::vector<std::string>()) << release.path();
      ++files;
    }
  }
  EXPECT_GE(files, 2);
}

TEST(ReleasedProtocol, NoticesARenumberedOrRemovedField) {
  const protobuf::FileDescriptor& file = *v1::Request::descriptor()->file();
  protobuf::FileDescriptorProto before;
  file.CopyTo(&before);
  file.CopyJsonNameTo(&before);
  before.mutable_message_type(0)->mutable_field(0)->set_number(99);
  before.mutable_message_type(0)->add_field()->set_name("gone");
  EXPECT_EQ(Losses(before, file).found, (std::vector<std::string>{"id", "gone"}));
}

}  // namespace
}  // namespace flagfall
