// Does a Hamming code ever fail to mend one flipped bit?
module hamming #(parameter BITS = 63) (input [BITS:1] data, input [7:0] flipped, output found);
  function [7:0] syndrome(input [BITS:1] word);
    integer at;
    begin
      syndrome = 0;
      for (at = 1; at <= BITS; at = at + 1) syndrome = syndrome ^ {8{word[at]}} & at[7:0];
    end
  endfunction
  function [BITS:1] flip(input [BITS:1] word, input [7:0] at);
    flip = word ^ ({{BITS{1'b0}}, 1'b1} << at) >> 1;
  endfunction
  wire [7:0] checks = syndrome(data);
  wire [BITS:1] received = flip(data, flipped);
  assign found = flip(received, syndrome(received) ^ checks) != data;
endmodule
