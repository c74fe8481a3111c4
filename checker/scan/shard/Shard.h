// One machine's share of a scan. A shard holds IR, settings and the project's
// text, so merging needs neither the checkout nor the toolkit.
#pragma once

#include "checker/scan/stages/Parsing.h"

#include "llvm/ADT/StringMap.h"

namespace cuptr::scan {

/// Share Index of Count, from 1.
struct ShardId {
  unsigned Index = 1, Count = 1;

  /// Reads "I/N".
  static llvm::Expected<ShardId> parse(llvm::StringRef Text);
};

/// The units of P that fall to a shard.
std::vector<Unit> shareOf(const Plan &P, ShardId Id);

/// Units is shareOf(P, Id), parsed.
llvm::Error writeShard(const Plan &P, ShardId Id, llvm::StringRef CudaPath,
                       llvm::ArrayRef<ParsedUnit> Units, const Session &S,
                       llvm::raw_ostream &OS);

struct MergedShards {
  /// Those of shard 1. Other shards' paths are moved to its checkout.
  std::string Root, WorkingDir;
  std::vector<std::string> Remarks;
  std::vector<ParsedUnit> Units;
  /// The text of each of the project's files.
  llvm::StringMap<Spill::Handle> Texts;
};

/// Fails unless Paths are all the shards of one scan, written by this build
/// with the same flags, settings and version of the toolkit.
llvm::Expected<MergedShards> readShards(llvm::ArrayRef<std::string> Paths,
                                        Session &S);

} // namespace cuptr::scan
