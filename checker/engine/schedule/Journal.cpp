#include "checker/engine/schedule/Journal.h"

#include "checker/ir/Wire.h"
#include "checker/support/Hash.h"

using namespace llvm;

namespace cuptr::engine {

static void fields(auto &IO, wire::Is<Mode> auto &M) {
  IO(M.Position, M.Offset, M.Held.Lo, M.Held.Hi);
}

namespace {

/// A RunResult, with Fingerprints' names for its entities and tags.
struct Record {
  struct Visit {
    uint64_t Function = 0;
    bool OnDevice = false;
    std::vector<uint64_t> Blocks; ///< As bits.
  };
  struct TagAtCall {
    uint64_t Callee = 0, Which = 0;
    unsigned Position = 0;
    Range Held;
  };

  struct SkippedCall {
    uint64_t Callee = 0;
    Modes Given;
  };

  std::vector<uint64_t> Consulted;
  uint64_t Facts = 0;
  std::vector<Visit> Visits;
  std::vector<uint64_t> CutShort, Unfollowed;
  std::vector<SkippedCall> Skipped;
  std::vector<TagAtCall> Tags;
  std::string Found;
};

void fields(auto &IO, wire::Is<Record::Visit> auto &V) {
  IO(V.Function, V.OnDevice, V.Blocks);
}
void fields(auto &IO, wire::Is<Record::TagAtCall> auto &T) {
  IO(T.Callee, T.Which, T.Position, T.Held.Lo, T.Held.Hi);
}
void fields(auto &IO, wire::Is<Record::SkippedCall> auto &C) {
  IO(C.Callee, C.Given);
}
void fields(auto &IO, wire::Is<Record> auto &R) {
  IO(R.Consulted, R.Facts, R.Visits, R.CutShort, R.Unfollowed, R.Skipped,
     R.Tags, R.Found);
}

constexpr unsigned WordBits = 64;

} // namespace

uint64_t Journal::keyOf(const Entity &Entry, const RunOptions &How) const {
  Hash Key(Prints.background(), Prints.nameOf(Entry), How.Frugal, How.RuledOut);
  for (const auto &[Where, Held] : How.CallersTags)
    Key.add(Where.first, Prints.nameOf(*Where.second), Held.Lo, Held.Hi);
  for (const auto &[Position, Offset, Held] : How.CallersModes)
    Key.add(Position, Offset, Held.Lo, Held.Hi);
  return Key;
}

std::optional<uint64_t> Journal::factsOf(ArrayRef<uint64_t> Names) {
  Hash All;
  for (const uint64_t Name : Names) {
    const Entity *Named = Prints.entityNamed(Name);
    if (!Named)
      return std::nullopt;
    All.add(Prints.factsOf(*Named));
  }
  return All;
}

std::optional<RunResult>
Journal::recall(const Entity &Entry, const RunOptions &How, Observer &Rules) {
  const uint64_t Key = keyOf(Entry, How);
  const StringRef Bytes = Records.lookup(Key);
  Record Stored;
  if (!wire::decode(Bytes, Stored) || factsOf(Stored.Consulted) != Stored.Facts)
    return std::nullopt;
  auto Named = [&](uint64_t Name) { return Prints.entityNamed(Name); };
  RunResult Outcome;
  for (const auto &[Function, OnDevice, Blocks] : Stored.Visits) {
    const Body *Code =
        Named(Function)->body(OnDevice ? Side::Device : Side::Host);
    BitVector &Seen = Outcome.Visited[Code] = BitVector(Code->Telling.size());
    for (const unsigned Block : seq(Seen.size()))
      Seen[Block] = Blocks[Block / WordBits] >> (Block % WordBits) & 1;
  }
  append_range(Outcome.CutShort, map_range(Stored.CutShort, Named));
  append_range(Outcome.Unfollowed, map_range(Stored.Unfollowed, Named));
  for (const auto &[Callee, Given] : Stored.Skipped)
    Outcome.Skipped.note(*Named(Callee), Given);
  for (const auto &[Callee, Which, Position, Held] : Stored.Tags)
    Outcome.Tags.note(*Named(Callee), Position, *Prints.tagNamed(Which), Held);
  Rules.restore(Stored.Found);
  Records.keep(Key, Bytes);
  return Outcome;
}

void Journal::record(const Entity &Entry, const RunOptions &How,
                     const RunResult &Outcome, const Observer &Rules) {
  if (Outcome.Searched)
    return;
  Record New{.Found = Rules.save()};
  for (const Reference &Named : Outcome.Consulted)
    New.Consulted.push_back(Prints.nameOf(Named));
  auto Name = [&](const Entity *E) {
    return New.Consulted.emplace_back(Prints.nameOf(*E));
  };
  for (const auto &[Code, Seen] : Outcome.Visited) {
    const Entity *Function =
        Code->In->Entities[Code->In->Module->Functions.symbolOf(Code->Id)];
    std::vector<uint64_t> Blocks(divideCeil(Seen.size(), WordBits));
    for (const unsigned Block : Seen.set_bits())
      Blocks[Block / WordBits] |= uint64_t{1} << (Block % WordBits);
    New.Visits.push_back(
        {Name(Function), Code != Function->HostBody, std::move(Blocks)});
  }
  append_range(New.CutShort, map_range(Outcome.CutShort, Name));
  append_range(New.Unfollowed, map_range(Outcome.Unfollowed, Name));
  for (const auto &[Callee, Given] : Outcome.Skipped.ByCallee)
    New.Skipped.push_back({Name(Callee), Given});
  for (const auto &[Callee, Seen] : Outcome.Tags.ByCallee)
    for (const auto &[Where, Held] : Seen)
      New.Tags.push_back(
          {Name(Callee), Prints.nameOf(*Where.second), Where.first, Held});
  sort(New.Consulted);
  New.Consulted.erase(unique(New.Consulted), New.Consulted.end());
  if (const std::optional<uint64_t> Facts = factsOf(New.Consulted)) {
    New.Facts = *Facts;
    Records.keep(keyOf(Entry, How), wire::encode(New));
  }
}

} // namespace cuptr::engine
