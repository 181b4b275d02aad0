#include "adjudicator/cli/verify_record.h"

#include <algorithm>
#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "adjudicator/base/input_limits.h"
#include "adjudicator/base/status.h"
#include "adjudicator/board/board.h"
#include "adjudicator/formats/json/rapidjson.h"
#include "adjudicator/notation/fen.h"
#include "adjudicator/notation/names.h"
#include "adjudicator/protocol/analysis_message.h"
#include "adjudicator/protocol/codec.h"
#include "adjudicator/protocol/read_request.h"
#include "adjudicator/protocol/ruling_message.h"
#include "adjudicator/verifier/verifier.h"
#include "proto/flagfall/v1/audit.pb.h"
// After formats/json/rapidjson.h.
#include <rapidjson/writer.h>

namespace flagfall {
namespace {

using JsonValue = rapidjson::Value;

std::string TextOf(const JsonValue& value) {
  if (value.IsString()) return {value.GetString(), value.GetStringLength()};
  rapidjson::StringBuffer text;
  rapidjson::Writer writer(text);
  value.Accept(writer);
  return {text.GetString(), text.GetSize()};
}

// Null if there is none.
const JsonValue& MemberOf(const JsonValue& object, const char* key) {
  static const JsonValue kNull;
  return object.IsObject() && object.HasMember(key) ? object[key] : kNull;
}

// By its name or its number. Anything else is the enum's "unspecified".
template <typename Enum>
Enum EnumOf(const JsonValue& value) {
  const auto* type = google::protobuf::GetEnumDescriptor<Enum>();
  const auto* named = value.IsString() ? type->FindValueByName(TextOf(value))
                      : value.IsInt()  ? type->FindValueByNumber(value.GetInt())
                                       : nullptr;
  return static_cast<Enum>(named ? named->number() : 0);
}

std::optional<Color> ColorOf(const JsonValue& value) { return FromProto(EnumOf<v1::Color>(value)); }

bool SaysUnwinnable(const JsonValue& analysis) {
  return EnumOf<v1::Verdict>(MemberOf(analysis, "verdict")) == v1::VERDICT_UNWINNABLE;
}

const char* WinText(Color color) { return color == kWhite ? "1-0" : "0-1"; }

std::string CamelCase(const std::string& key) {
  std::string camel;
  for (size_t at = 0; at < key.size(); ++at) {
    const bool joins = key[at] == '_' && at > 0 && absl::ascii_islower(key[at + 1]);
    camel += joins ? absl::ascii_toupper(key[++at]) : key[at];
  }
  return camel;
}

// Readers differ on which of two like keys counts, and protobuf takes both spellings of a name.
absl::Status UnifyKeys(JsonValue& value, size_t depth, rapidjson::Document& record) {
  if (depth > kMostNesting) return Invalid("the JSON nests more than ", kMostNesting, " deep");
  absl::Status status;
  if (value.IsArray()) {
    for (JsonValue& element : value.GetArray())
      status.Update(UnifyKeys(element, depth + 1, record));
  }
  if (!value.IsObject()) return status;
  std::vector<std::string> keys;
  for (auto& member : value.GetObject()) {
    const std::string& key = keys.emplace_back(CamelCase(TextOf(member.name)));
    if (key.size() != member.name.GetStringLength()) {
      member.name.SetString(key.data(), key.size(), record.GetAllocator());
    }
    status.Update(UnifyKeys(member.value, depth + 1, record));
  }
  std::ranges::sort(keys);
  const auto twice = std::ranges::adjacent_find(keys);
  return twice == keys.end() ? status : Invalid("duplicate key ", Quoted(*twice));
}

bool RestsOnOpponent(v1::Cause cause) {
  return cause == v1::CAUSE_FLAG_OPPONENT_CANNOT_WIN ||
         cause == v1::CAUSE_RESIGNATION_OPPONENT_CANNOT_WIN ||
         cause == v1::CAUSE_LEAVING_OPPONENT_CANNOT_WIN ||
         cause == v1::CAUSE_ILLEGAL_MOVE_OPPONENT_CANNOT_WIN ||
         cause == v1::CAUSE_CLAIM_OPPONENT_CANNOT_WIN;
}

bool IsExactRuling(const JsonValue& ruling) {
  const std::optional<RuleBook> book = FromProto(EnumOf<v1::Rules>(MemberOf(ruling, "rules")));
  return book && DescriptorOf(*book).is_exact;
}

// A finding or a ruling may say that a side cannot win by its kind or its cause alone.
bool LacksAnalysis(const JsonValue& object) {
  const auto kind = EnumOf<v1::Kind>(MemberOf(object, "kind"));
  const auto cause =
      IsExactRuling(object) ? EnumOf<v1::Cause>(MemberOf(object, "cause")) : v1::CAUSE_UNSPECIFIED;
  const JsonValue& first = MemberOf(object, "analysis");
  const JsonValue& second = MemberOf(object, "otherAnalysis");
  if (kind == v1::KIND_PLAYED_ON || cause == v1::CAUSE_DEAD_POSITION) {
    return !SaysUnwinnable(first) || !SaysUnwinnable(second) ||
           ColorOf(MemberOf(first, "winner")) == ColorOf(MemberOf(second, "winner"));
  }
  return (kind == v1::KIND_UNFAIR_WIN || RestsOnOpponent(cause)) && !SaysUnwinnable(first);
}

// Compares one certificate's claim with what the objects around it say.
class ClaimComparison {
 public:
  // `analysis` is the object that holds the certificate.
  ClaimComparison(const Position& pos, Color side, uint32_t move_limit, const JsonValue& analysis)
      : pos_(pos), side_(side), move_limit_(move_limit), analysis_(analysis) {}

  // The outermost first.
  absl::Status With(const JsonValue& object) {
    absl::Status status = WithPosition(object);
    if (&object == &analysis_) status.Update(WithAnalysis());
    if (object.HasMember("flagfallLog") || MemberOf(object, "request").IsObject()) {
      status.Update(WithRequest(MemberOf(object, "request")));
    }
    if (IsFinding(object)) status.Update(WithFinding(object));
    if (object.HasMember("cause")) status.Update(WithRuling(object));
    return status;
  }

 private:
  static bool IsFinding(const JsonValue& object) {
    return object.HasMember("flagfallFinding") ||
           EnumOf<v1::Kind>(MemberOf(object, "kind")) != v1::KIND_UNSPECIFIED;
  }

  absl::Status Differs(const JsonValue& object, const char* key) const {
    return Invalid("the record's ", key, " is ", Quoted(TextOf(MemberOf(object, key))), ", but ",
                   Claim());
  }
  std::string Claim() const {
    return absl::StrCat("the certificate says that ", ColorName(side_), " cannot win ",
                        VariantKey(pos_.variant), " ", WriteFen(pos_),
                        move_limit_ ? absl::StrCat(" under a move limit of ", move_limit_) : "");
  }
  bool IsClaimed(const Position& pos) const {
    return pos.variant == pos_.variant && WriteFen(pos) == WriteFen(pos_);
  }

  absl::Status WithPosition(const JsonValue& object) const {
    if (object.HasMember("variant") || IsFinding(object)) {
      const absl::StatusOr<Variant> variant = ParseVariant(TextOf(MemberOf(object, "variant")));
      if (!variant.ok() || *variant != pos_.variant) return Differs(object, "variant");
    }
    if (object.HasMember("fen") || IsFinding(object)) {
      const absl::StatusOr<Position> pos = ParseFen(TextOf(MemberOf(object, "fen")), pos_.variant);
      if (!pos.ok() || !IsClaimed(*pos)) return Differs(object, "fen");
    }
    return absl::OkStatus();
  }

  absl::Status WithAnalysis() const {
    const bool has_verdict = analysis_.HasMember("verdict");
    if (has_verdict && !SaysUnwinnable(analysis_)) return Differs(analysis_, "verdict");
    if ((has_verdict || analysis_.HasMember("winner")) &&
        ColorOf(MemberOf(analysis_, "winner")) != side_) {
      return Differs(analysis_, "winner");
    }
    return absl::OkStatus();
  }

  absl::Status WithRequest(const JsonValue& json) {
    v1::Request request;
    RETURN_IF_ERROR(At("request", FromStoredJson(TextOf(json), request)));
    PlayedMoves played;
    ASSIGN_OR_RETURN(const GameState game, At("request", ReadGame(request.game(), played)));
    const Position& pos = game.position();
    if (!IsClaimed(pos)) {
      return Invalid("the request is about ", VariantKey(pos.variant), " ", WriteFen(pos), ", but ",
                     Claim());
    }
    if (request.has_analyze() && FromProto(request.analyze().winner()) != side_) {
      return Invalid("the request is about the other side, but ", Claim());
    }
    // A later limit allows more games, so it proves more.
    const uint32_t asked =
        std::max(request.adjudicate().move_limit(), request.analyze().move_limit());
    if (move_limit_ != 0 && (asked == 0 || move_limit_ < asked)) {
      return Invalid("the request has no such move limit, but ", Claim());
    }
    player_ = FromProto(request.adjudicate().player()).value_or(pos.turn);
    return absl::OkStatus();
  }

  absl::Status WithFinding(const JsonValue& finding) const {
    const auto kind = EnumOf<v1::Kind>(MemberOf(finding, "kind"));
    if (kind == v1::KIND_DOUBTFUL_DRAW) return Differs(finding, "kind");
    // A finding does not state the limit of the log that it came from.
    constexpr uint32_t kFiftyMoves = 100;
    if (move_limit_ != 0 && move_limit_ < kFiftyMoves &&
        MemberOf(finding, "reason") != "move_limit") {
      return Differs(finding, "reason");
    }
    if (kind != v1::KIND_UNFAIR_WIN && kind != v1::KIND_PLAYED_ON) return absl::OkStatus();
    const bool swapped = MemberOf(finding, "colorsSwapped").IsTrue();
    const Color side = swapped ? Opponent(side_) : side_;
    const auto other_than = [&](const char* key, const char* text) {
      return finding.HasMember(key) && finding[key] != text;
    };
    const bool has_lost = EndingOf(pos_).IsWonBy(Opponent(side_));
    if (other_than("correctResult", has_lost ? WinText(Opponent(side)) : "1/2-1/2")) {
      return Differs(finding, "correctResult");
    }
    if (kind == v1::KIND_PLAYED_ON) return absl::OkStatus();
    if (other_than("result", WinText(side))) return Differs(finding, "result");
    if (ColorOf(MemberOf(finding, "wrongedColor")) == side) return Differs(finding, "wrongedColor");
    const char* loser = side == kWhite ? "black" : "white";
    if (finding.HasMember("wronged") && finding["wronged"] != MemberOf(finding, loser)) {
      return Differs(finding, "wronged");
    }
    return absl::OkStatus();
  }

  absl::Status WithRuling(const JsonValue& ruling) const {
    const auto cause = EnumOf<v1::Cause>(ruling["cause"]);
    const bool decides = &MemberOf(ruling, "analysis") == &analysis_;
    if (!decides || !IsExactRuling(ruling)) return absl::OkStatus();
    const JsonValue& result = MemberOf(ruling, "result");
    const bool is_draw = RestsOnOpponent(cause) || cause == v1::CAUSE_DEAD_POSITION;
    if (is_draw ? result != "1/2-1/2" : cause == v1::CAUSE_FLAG && result == WinText(side_)) {
      return Differs(ruling, "result");
    }
    if (is_draw && ruling.HasMember("winner")) return Differs(ruling, "winner");
    if (RestsOnOpponent(cause) && player_ == side_) {
      return Invalid("the ruling rests on ", ColorName(Opponent(side_)), "'s chances, but ",
                     Claim());
    }
    return absl::OkStatus();
  }

  const Position pos_;
  const Color side_;
  const uint32_t move_limit_;
  const JsonValue& analysis_;
  std::optional<Color> player_;  // Whom the request is about.
};

OfferedProof ReadCertificate(const JsonValue& json) {
  const std::string text = TextOf(json);
  v1::Certificate certificate;
  const absl::Status status = Decode(Encoding::kJson, text, certificate);
  // So that the checker names a later version as the cause, and not the fields that it has added.
  if (status.ok() || (FromStoredJson(text, certificate).ok() &&
                      certificate.flagfall_certificate() > verifier::kFormatVersion)) {
    return certificate;
  }
  return status;
}

class ProofFinder {
 public:
  void Visit(const JsonValue& value, bool named_certificate) {
    if (value.IsArray()) {
      for (const JsonValue& element : value.GetArray()) Visit(element, false);
    }
    if (!value.IsObject()) return;
    if (named_certificate || value.HasMember("flagfallCertificate")) return Offer(value);
    if (LacksAnalysis(value) ||
        (SaysUnwinnable(value) && !MemberOf(value, "certificate").IsObject())) {
      proofs.emplace_back(absl::NotFoundError("an \"unwinnable\" has no certificate"));
    }
    around_.push_back(&value);
    for (const auto& member : value.GetObject()) Visit(member.value, member.name == "certificate");
    around_.pop_back();
  }

  std::vector<OfferedProof> proofs;

 private:
  void Offer(const JsonValue& json) {
    OfferedProof& proof = proofs.emplace_back(ReadCertificate(json));
    if (!proof.ok() || around_.empty() ||
        proof->flagfall_certificate() != verifier::kFormatVersion) {
      return;
    }
    if (absl::Status status = CompareWithRecord(*proof); !status.ok()) proof = status;
  }

  absl::Status CompareWithRecord(const v1::Certificate& certificate) const {
    ASSIGN_OR_RETURN(const Variant variant, At("variant", ParseVariant(certificate.variant())));
    ASSIGN_OR_RETURN(const Position pos, At("fen", ParseFen(certificate.fen(), variant)));
    const std::optional<Color> side = FromProto(certificate.winner());
    if (!side) return Invalid("winner: it must be COLOR_WHITE or COLOR_BLACK");
    ClaimComparison comparison(pos, *side, certificate.move_limit(), *around_.back());
    absl::Status status;
    for (const JsonValue* object : around_) status.Update(comparison.With(*object));
    return status;
  }

  std::vector<const JsonValue*> around_;  // The objects, the outermost first.
};

}  // namespace

absl::StatusOr<std::vector<OfferedProof>> ProofsOfferedBy(rapidjson::Document& record) {
  RETURN_IF_ERROR(UnifyKeys(record, 1, record));
  ProofFinder finder;
  finder.Visit(record, false);
  return std::move(finder.proofs);
}

}  // namespace flagfall
