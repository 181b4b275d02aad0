#include "adjudicator/formats/containers/compressor.h"

#include <archive.h>
#include <archive_entry.h>

#include <memory>
#include <utility>

namespace flagfall {

Compressor::Compressor(std::string_view name, Sink sink) : sink_(std::move(sink)) {
  const auto add_filter = name.ends_with(".gz")    ? archive_write_add_filter_gzip
                          : name.ends_with(".zst") ? archive_write_add_filter_zstd
                          : name.ends_with(".bz2") ? archive_write_add_filter_bzip2
                          : name.ends_with(".xz")  ? archive_write_add_filter_xz
                                                   : nullptr;
  if (!add_filter) return;
  const auto take_bytes = [](archive*, void* self, const void* bytes, size_t size) -> la_ssize_t {
    Compressor& compressor = *static_cast<Compressor*>(self);
    if (compressor.status_.ok())
      compressor.status_ = compressor.sink_({static_cast<const char*>(bytes), size});
    // After a failure, libarchive would not free its filter.
    return static_cast<la_ssize_t>(size);
  };
  const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                            archive_entry_free);
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  archive_ = archive_write_new();
  Check(add_filter(archive_) == ARCHIVE_OK &&
        archive_write_set_format_raw(archive_) == ARCHIVE_OK &&
        archive_write_set_bytes_in_last_block(archive_, 1) == ARCHIVE_OK &&
        archive_write_open(archive_, this, nullptr, take_bytes, nullptr) == ARCHIVE_OK &&
        archive_write_header(archive_, entry.get()) == ARCHIVE_OK)
      .IgnoreError();
}

Compressor::~Compressor() {
  if (!archive_) return;
  status_.Update(absl::CancelledError());  // What is still buffered goes nowhere.
  archive_write_free(archive_);
}

const absl::Status& Compressor::Check(bool done) {
  if (!done) status_.Update(absl::InternalError("the text cannot be compressed"));
  return status_;
}

const absl::Status& Compressor::Write(std::string_view text) {
  if (!status_.ok() || text.empty()) return status_;
  if (!archive_) return status_ = sink_(text);
  return Check(archive_write_data(archive_, text.data(), text.size()) >= 0);
}

const absl::Status& Compressor::Finish() {
  return status_.ok() && archive_ ? Check(archive_write_close(archive_) == ARCHIVE_OK) : status_;
}

}  // namespace flagfall
