#include "checker/engine/state/Backlog.h"

#include "checker/engine/base/Budgets.h"

using namespace llvm;

namespace cuptr::engine {

static void putBefore(Backlog::Entry &Work, ArrayRef<const Lane *> Lanes) {
  for (const Lane *Later : Lanes)
    if (!Work.precedes(Later))
      Work.Before.push_back(Later);
}

const Backlog::Entry *Backlog::find(const Job *Queued) const {
  const auto *Found =
      find_if(entries(), [&](const Entry &E) { return E.Queued == Queued; });
  return Found == entries().end() ? nullptr : Found;
}

void Backlog::update(function_ref<bool(Entry &)> Change) {
  Entries Kept;
  for (Entry Next : entries())
    if (Change(Next))
      Kept.push_back(std::move(Next));
  Shared = Kept.empty() ? nullptr : std::make_shared<Entries>(std::move(Kept));
}

void Backlog::enter(const Lane *Stream) {
  auto Joins = [&](const Entry &E) {
    return !E.precedes(Stream) && any_of(E.Before, [&](const Lane *Earlier) {
      return Stream->Kind == Lane::Legacy
                 ? Earlier->waitsForLegacy()
                 : Stream->waitsForLegacy() && Earlier->Kind == Lane::Legacy;
    });
  };
  if (any_of(entries(), Joins))
    update([&](Entry &E) {
      if (Joins(E))
        E.Before.push_back(Stream);
      return true;
    });
}

void Backlog::add(const Job *Queued) {
  Entries Longer(entries().take_back(budget::QueuedJobs - 1));
  Longer.push_back({Queued, {Queued->Stream}});
  Shared = std::make_shared<Entries>(std::move(Longer));
}

void Backlog::record(const Lane *Event, const Lane *Stream) {
  enter(Stream);
  update([&](Entry &E) {
    erase(E.Before, Event);
    if (E.precedes(Stream))
      E.Before.push_back(Event);
    return true;
  });
}

void Backlog::follow(const Lane *Stream, const Lane *Event) {
  enter(Stream);
  update([&](Entry &E) {
    if (E.precedes(Event))
      putBefore(E, Stream);
    return true;
  });
}

void Backlog::finish(const Lane *Awaited) {
  enter(Awaited);
  update([&](const Entry &E) { return !E.precedes(Awaited); });
}

void Backlog::join(const Backlog &Other, const Meeting &Paths) {
  if (Shared == Other.Shared)
    return;
  auto Both = std::make_shared<Entries>();
  for (const Entry &Mine : entries())
    if (const Entry *Theirs = Other.find(Mine.Queued))
      putBefore(Both->emplace_back(Mine), Theirs->Before);
    else if (!Paths.Logic.overlap(Mine.Queued->Issued, Paths.Theirs))
      Both->push_back(Mine);
  for (const Entry &Theirs : Other.entries())
    if (!find(Theirs.Queued) && Both->size() < budget::QueuedJobs &&
        !Paths.Logic.overlap(Theirs.Queued->Issued, Paths.Mine))
      Both->push_back(Theirs);
  Shared = Both->empty() ? nullptr : std::move(Both);
}

void Backlog::absorb(const Backlog &Head, const Backlog &Next) {
  if (Head.Shared != Next.Shared)
    update([&](Entry &E) {
      const Entry *Later = Next.find(E.Queued);
      if (Later)
        putBefore(E, Later->Before);
      return Later || !Head.find(E.Queued);
    });
}

} // namespace cuptr::engine
