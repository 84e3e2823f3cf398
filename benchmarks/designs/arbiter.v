// Does a round-robin arbiter ever keep a client waiting for more than one round?
module arbiter #(parameter CLIENTS = 8) (input clock, input [CLIENTS-1:0] asks, output found);
  reg [CLIENTS-1:0] waiting, after_last;
  reg [5:0] waited[0:CLIENTS-1];
  wire [CLIENTS-1:0] wanted = waiting | asks, later = wanted & after_last;
  wire [CLIENTS-1:0] eligible = later != 0 ? later : wanted, grant = eligible & -eligible;
  reg [CLIENTS-1:0] starves;
  integer i;
  always @(posedge clock) begin
    waiting <= wanted & ~grant;
    if (wanted != 0) after_last <= -grant ^ grant;
    for (i = 0; i < CLIENTS; i = i + 1) waited[i] <= wanted[i] && !grant[i] ? waited[i] + 1 : 0;
  end
  always @* for (i = 0; i < CLIENTS; i = i + 1) starves[i] = waited[i] >= CLIENTS;
  assign found = |starves;
endmodule
