#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "data/generation/dice.h"
#include "data/generation/pen.h"

/// Sizes, and the structure that is planted for queries to find. docs/benchmarks.md lists it.
namespace lakemark::tpcxbb {

using std::int64_t;

/// Each has dice of its own.
enum class Subject : std::uint8_t {
  kAddress,
  kBasket,
  kCategory,
  kCustomer,
  kGoods,
  kHome,
  kInventory,
  kItem,
  kLine,
  kOrder,
  kPage,
  kPlace,
  kPrice,
  kPromotion,
  kRefund,
  kReturn,
  kReturnDay,
  kReview,
  kRivalPrice,
  kSale,
  kVisit,
};

/// Keys of dates are days since 1900.
constexpr int64_t kDateKeyOf1970 = -DaysSince1970(1900, 1, 1);
constexpr int64_t DateKey(int year, unsigned month, unsigned day) {
  return DaysSince1970(year, month, day) + kDateKeyOf1970;
}
constexpr int64_t kFirstSale = DateKey(2001, 1, 1);
constexpr int64_t kDaysOfSales = DateKey(2006, 1, 3) - kFirstSale;

constexpr int64_t kFirstHotItem = 10'000;
constexpr int64_t kHotItems = 4;
constexpr int64_t kFlagshipStore = 10;
constexpr int kMusic = 2;
constexpr int kBooks = 3;
constexpr int kBookClasses = 15;
constexpr int64_t kHouseholds = 7200;
constexpr int64_t kWebSites = 30;
constexpr int64_t kShipModes = 20;
/// Married, with a degree of four years; and an address in Kentucky. q9 asks for both.
constexpr int64_t kWantedDemographics = 40;
constexpr int64_t kWantedAddress = 0;

/// A page's type is the one at its key modulo their count.
constexpr std::array<std::string_view, 8> kPageTypes = {
    "general", "order", "welcome", "ad", "feedback", "protected", "dynamic", "review"};
constexpr int64_t kOrderPage = 1;

/// A customer's segment is their key modulo 8. It decides their taste in books, and the first
/// segment sends much back. In each 160 keys, the first 8 are regulars.
constexpr int64_t kSegments = 8;
constexpr int64_t kKeysForEachRegulars = 160;
inline bool ReturnsOften(int64_t customer) { return customer % kSegments == 0; }

struct Category {
  std::string_view name;
  int weight;
  int classes;
  std::array<std::string_view, 3> things;  ///< As reviews call its items.
};

/// Their ids count from 1.
constexpr std::array<Category, 9> kCategories = {{
    {"Home & Kitchen", 79006, 6, {"kettle", "pan", "lamp"}},
    {"Music", 556814, 16, {"album", "record", "collection"}},
    {"Books", 929263, kBookClasses, {"book", "novel", "edition"}},
    {"Clothing & Accessories", 66370, 11, {"jacket", "scarf", "bag"}},
    {"Electronics", 82067, 8, {"camera", "radio", "charger"}},
    {"Tools & Home Improvement", 51004, 7, {"drill", "ladder", "saw"}},
    {"Toys & Games", 53600, 14, {"puzzle", "game", "kite"}},
    {"Movies & TV", 212836, 2, {"film", "series", "documentary"}},
    {"Sports & Outdoors", 68293, 10, {"tent", "racket", "helmet"}},
}};

/// benchmarks/tpcxbb/text.py knows them too.
constexpr std::array<std::string_view, 8> kRivals = {
    "Bargain Barrow", "Corvid Trading", "Dunmore and Daughters", "Evergood",
    "Fennel Outlet",  "Parcelwick",     "Quayside Supply",       "Thriftlane"};

/// Where a customer lives, and what they are like.
struct Home {
  int64_t demographics;
  int64_t household;
  int64_t address;
};

struct Model {
  /// Throws bad input for a scale that it cannot have.
  explicit Model(double scale);

  /// Must come before the next four.
  void ClassifyItems();
  int CategoryOf(int64_t item) const { return categories_[item - first_item]; }
  int ClassOf(int64_t item) const { return classes_[item - first_item]; }
  /// Popular items more often, and books mostly of the customer's taste.
  int64_t PickItem(Dice& dice, int64_t customer) const;

  /// Half the time a regular.
  int64_t PickCustomer(Dice& dice) const;
  Home HomeOf(int64_t customer) const;

  int64_t customers;
  int64_t addresses;
  int64_t demographics;
  int64_t items;
  int64_t first_item;  ///< Above 0 where there are too few to reach the hot items otherwise.
  int64_t stores;
  int64_t warehouses;
  int64_t promotions;
  int64_t pages;
  int64_t reasons;
  int64_t orders;  ///< In each channel.
  int64_t reviews;

 private:
  int64_t popular_items_;
  std::vector<std::uint8_t> categories_;
  std::vector<std::uint8_t> classes_;
  std::array<std::vector<int64_t>, kBookClasses> books_;
};

/// Prices are in cents.
int64_t PriceOf(int64_t item);
Pen& WriteStoreName(int64_t store, Pen& pen);

}  // namespace lakemark::tpcxbb
