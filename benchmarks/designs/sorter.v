// Do insertion and odd-even transposition ever sort some words differently?
module sorter #(parameter WORDS = 6, WIDTH = 12) (input [WORDS*WIDTH-1:0] words, output found);
  function [2*WIDTH-1:0] ordered(input [2*WIDTH-1:0] pair);
    ordered = pair[0+:WIDTH] > pair[WIDTH+:WIDTH] ? {pair[0+:WIDTH], pair[WIDTH+:WIDTH]} : pair;
  endfunction
  reg [WORDS*WIDTH-1:0] inserted, transposed;
  integer pass, at;
  always @* begin
    inserted = words;
    transposed = words;
    for (pass = 0; pass < WORDS; pass = pass + 1) begin
      for (at = pass - 1; at >= 0; at = at - 1)
        inserted[at*WIDTH+:2*WIDTH] = ordered(inserted[at*WIDTH+:2*WIDTH]);
      for (at = pass % 2; at + 1 < WORDS; at = at + 2)
        transposed[at*WIDTH+:2*WIDTH] = ordered(transposed[at*WIDTH+:2*WIDTH]);
    end
  end
  assign found = inserted != transposed;
endmodule
