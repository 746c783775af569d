/* Writes small Lua scripts, and has Lua compile and run each. Arguments: seed, scripts. */
#include <lua5.4/lauxlib.h>
#include <lua5.4/lualib.h>

#include "random.h"

static const char SCRIPT[] =
    "local counts, order = {}, {}\n"
    "for word in ('%s %s %s %s '):rep(%u):gmatch('%%a+') do\n"
    "  if not counts[word] then order[#order + 1] = word end\n"
    "  counts[word] = (counts[word] or 0) + 1\n"
    "end\n"
    "table.sort(order, function(a, b) return a:reverse() < b:reverse() end)\n"
    "local Sum = {__add = function(a, b) return setmetatable({n = a.n + b}, getmetatable(a)) end}\n"
    "local sum = setmetatable({n = %u}, Sum)\n"
    "local squares = coroutine.wrap(function() for i = 1, %u do coroutine.yield(i * i // 3) end end)\n"
    "for square in squares do sum = sum + square end\n"
    "local ok, why = pcall(function() if sum.n %% 3 == 0 then error('thirds', 0) end end)\n"
    "return string.format('%%s %%d %%s', table.concat(order, ','):gsub('[aeiou]', string.upper), sum.n, why)";

int main(int count, char **words) {
  if (count != 3) fail("usage: lua SEED SCRIPTS");
  random_state = strtoull(words[1], NULL, 10);
  lua_State *lua = luaL_newstate();
  luaL_openlibs(lua);
  for (int left = atoi(words[2]); left > 0; left--) {
    char script[2048];
    sprintf(script, SCRIPT, word(), word(), word(), word(), 1 + below(9), below(1000), 5 + below(30));
    if (luaL_dostring(lua, script)) fail(lua_tostring(lua, -1));
    absorb(lua_tostring(lua, -1));
    lua_settop(lua, 0);
  }
  printf("checksum %llu\n", (unsigned long long)checksum);
  lua_close(lua);
  return 0;
}
