#include "runtime/verify/search/key_table.h"

#include <algorithm>

#include "runtime/base/rng.h"

namespace mcpworld {

uint32_t KeyTable::hash(const uint64_t* key) const {
  uint64_t mixed = 0;
  for (size_t i = 0; i < words_; ++i) {
    mixed = (mixed ^ key[i]) * 0x9E3779B97F4A7C15;
    mixed ^= mixed >> 29;
  }
  return static_cast<uint32_t>(scramble(mixed));
}

size_t KeyTable::locate(const uint64_t* key, uint32_t hashed) const {
  const size_t mask = slots_.size() - 1;
  for (size_t index = hashed & mask;; index = (index + 1) & mask) {
    const Slot slot = slots_[index];
    if (slot.id == kAbsent || (slot.hash == hashed && std::equal(key, key + words_, (*this)[slot.id])))
      return index;
  }
}

KeyTable::Entry KeyTable::insert(const uint64_t* key) {
  const uint32_t hashed = hash(key);
  Slot& slot = slots_[locate(key, hashed)];
  if (slot.id != kAbsent) return {slot.id, false};
  const uint32_t id = size_++;
  slot = {id, hashed};
  if (id % kChunkKeys == 0)
    chunks_.push_back(std::make_unique_for_overwrite<uint64_t[]>(kChunkKeys * words_));
  std::copy_n(key, words_, chunks_.back().get() + id % kChunkKeys * words_);
  if (size_t{size_} * 3 > slots_.size() * 2) grow();
  return {id, true};
}

void KeyTable::grow() {
  std::vector<Slot> grown(slots_.size() * 2);
  const size_t mask = grown.size() - 1;
  for (const Slot slot : slots_) {
    if (slot.id == kAbsent) continue;
    size_t index = slot.hash & mask;
    while (grown[index].id != kAbsent) index = (index + 1) & mask;
    grown[index] = slot;
  }
  slots_.swap(grown);
}

}  // namespace mcpworld
